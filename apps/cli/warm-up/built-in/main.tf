# The build plans, applies and tests this, so that the code which most runs need is compiled ahead.
variable "version_number" {
  type    = number
  default = 1
}

variable "names" {
  type    = set(string)
  default = ["a", "b"]
}

locals {
  tags = merge({ for name in var.names : name => md5(name) }, { kind = format("%s-%d", "v", var.version_number) })
}

resource "terraform_data" "keyed" {
  for_each = var.names
  input    = { name = "${each.key}-${var.version_number}", tags = local.tags }
}

resource "terraform_data" "counted" {
  count            = var.version_number > 1 ? 2 : 1
  triggers_replace = try(terraform_data.keyed["a"].output.name, null)
}

output "digest" {
  value = sha256(jsonencode(terraform_data.counted[*].id))
}
