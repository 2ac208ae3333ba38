# expect: dropped-cleanup

moved {
  from = terraform_data.seat
  to   = terraform_data.gone
}
