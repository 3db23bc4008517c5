variable "zones" {
  type    = number
  default = 1
  validation {
    condition     = var.zones > 0
    error_message = "A network needs at least one zone."
  }
}

resource "random_pet" "network" {}

resource "local_file" "subnet" {
  count    = var.zones
  filename = "subnets/${random_pet.network.id}-${count.index}.txt"
  content  = cidrsubnet("10.0.0.0/16", 8, count.index)
}

output "files" {
  value = local_file.subnet[*].filename
}
