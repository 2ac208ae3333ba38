terraform {
  backend "local" {
    path = "/state/kept"
  }
}
