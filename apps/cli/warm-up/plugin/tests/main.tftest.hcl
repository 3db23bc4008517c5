mock_provider "empty" {}

run "plans" {
  command = plan
}
