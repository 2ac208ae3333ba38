data "local_command" "unread_status" {
  command                  = "psql"
  arguments                = ["-f", "seed.sql"]
  allow_non_zero_exit_code = true # expect: ignored-error
}

data "local_command" "read_status" {
  command                  = "psql"
  arguments                = ["-f", "seed.sql"]
  allow_non_zero_exit_code = true
}

output "is_seeded" {
  value = data.local_command.read_status.exit_code == 0
}
