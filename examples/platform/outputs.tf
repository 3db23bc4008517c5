output "routes" {
  description = "The backends behind each public host."
  value       = { for route in terraform_data.route : route.output.host => route.output.backends }
}

output "replicas" {
  description = "How many replicas run in all."
  value       = sum([for service in module.service : length(service.endpoints)])
}
