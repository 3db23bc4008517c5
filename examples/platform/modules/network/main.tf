variable "cidr" {
  type = string
}

variable "zones" {
  type = list(string)

  validation {
    condition     = length(var.zones) > 0 && length(distinct(var.zones)) == length(var.zones)
    error_message = "Name at least one zone, and each only once."
  }
}

resource "terraform_data" "network" {
  input = var.cidr
}

resource "terraform_data" "subnet" {
  for_each = { for position, zone in var.zones : zone => cidrsubnet(var.cidr, 8, position) }

  input            = each.value
  triggers_replace = terraform_data.network.id
}

output "subnets" {
  value = [for zone in var.zones : { id = terraform_data.subnet[zone].id, cidr = terraform_data.subnet[zone].input }]
}
