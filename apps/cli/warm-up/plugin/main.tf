terraform {
  required_providers {
    empty = {
      source  = "example.com/warm-up/empty"
      version = "~> 1.0"
    }
  }
}

resource "empty_thing" "one" {}
