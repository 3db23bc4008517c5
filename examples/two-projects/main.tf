variable "stage" {
  type = string
}

# Each step adds a line to made.log in its project's folder, which stands in for a cloud.
resource "terraform_data" "network" {
  input = "${var.stage}-network"

  provisioner "local-exec" {
    command = "echo network>> made.log"
  }
}

resource "terraform_data" "database" {
  input = "${terraform_data.network.output}/database"

  provisioner "local-exec" {
    command = "echo database>> made.log"
  }
}

resource "terraform_data" "app" {
  input = "${terraform_data.database.output}/app"

  provisioner "local-exec" {
    command = "echo app>> made.log"
  }
}

output "app" {
  value = terraform_data.app.output
}
