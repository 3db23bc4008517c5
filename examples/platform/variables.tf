variable "network" {
  description = "The address range that the zones share."
  type        = string
  default     = "10.20.0.0/16"

  validation {
    condition     = can(cidrsubnet(var.network, 8, 0))
    error_message = "The network must be a CIDR range with room for subnets, such as 10.20.0.0/16."
  }
}

variable "zones" {
  description = "Each zone gets a subnet. Add new zones at the end, so that the others keep their ranges."
  type        = list(string)
  default     = ["east", "west"]
}

variable "services" {
  description = "The services to run. Each needs a slot of its own, which picks its block of ten addresses."
  type = map(object({
    slot     = number
    image    = string
    port     = optional(number, 8080)
    replicas = optional(number, 1)
    public   = optional(bool, false)
  }))
  default = {
    api    = { slot = 1, image = "shop/api:2.4.1", replicas = 3, public = true }
    web    = { slot = 2, image = "shop/web:1.9.0", replicas = 2, public = true, port = 3000 }
    worker = { slot = 3, image = "shop/worker:2.4.1" }
  }

  validation {
    condition     = length(distinct([for service in var.services : service.slot])) == length(var.services)
    error_message = "Two services have the same slot."
  }
}
