# A small platform: a subnet in each zone, services spread over them, and routes to the public ones.
# The built-in terraform_data stands in for cloud resources, so nothing is downloaded and nothing real is made.

module "network" {
  source = "./modules/network"

  cidr  = var.network
  zones = var.zones
}

module "service" {
  source   = "./modules/service"
  for_each = var.services

  image      = each.value.image
  port       = each.value.port
  replicas   = each.value.replicas
  first_host = each.value.slot * 10
  subnets    = module.network.subnets
}

resource "terraform_data" "route" {
  for_each = { for name, service in var.services : name => module.service[name] if service.public }

  input = {
    host     = "${each.key}.example.com"
    backends = each.value.endpoints
  }
}
