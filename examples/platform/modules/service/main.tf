variable "image" {
  type = string

  validation {
    condition     = can(regex(":[0-9]+\\.[0-9]+\\.[0-9]+$", var.image))
    error_message = "Pin the image to a version, such as shop/api:2.4.1."
  }
}

variable "port" {
  type = number
}

variable "replicas" {
  type = number

  validation {
    condition     = var.replicas >= 0 && var.replicas <= 10
    error_message = "A service has addresses for at most ten replicas."
  }
}

variable "first_host" {
  type = number
}

variable "subnets" {
  type = list(object({ id = string, cidr = string }))
}

resource "terraform_data" "replica" {
  count = var.replicas

  input = {
    subnet  = element(var.subnets, count.index).id
    address = cidrhost(element(var.subnets, count.index).cidr, var.first_host + count.index)
  }

  # A new image starts its replicas before the old ones stop.
  triggers_replace = var.image
  lifecycle {
    create_before_destroy = true
  }
}

output "endpoints" {
  value = [for replica in terraform_data.replica : "${replica.input.address}:${var.port}"]
}
