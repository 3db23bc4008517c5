run "two_versions" {
  command = plan

  variables {
    version_number = 2
  }

  assert {
    condition     = length(terraform_data.counted) == 2 && terraform_data.keyed["a"].input.name == "a-2"
    error_message = "The second version has two."
  }
}
