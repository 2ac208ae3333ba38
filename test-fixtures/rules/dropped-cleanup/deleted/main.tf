# expect: dropped-cleanup main.tf:1 "`terraform_data.deleted` is gone"
# expect: dropped-cleanup main.tf:1 "`terraform_data.renamed` is gone"
# expect: dropped-cleanup main.tf:1 "`terraform_data.destroyed_bare` is gone"
# expect: dropped-cleanup main.tf:1 "`terraform_data.in_deleted_file` is gone"
# expect: dropped-cleanup main.tf:1 "the cleanup of `module.child.terraform_data.inner`"

resource "terraform_data" "new_name" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

removed {
  from = terraform_data.destroyed_bare

  lifecycle {
    destroy = true
  }
}
