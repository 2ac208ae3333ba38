# The arguments of resources and data sources that name a file where Terraform runs. docs/providers.md describes each list.
# An entry is TYPE.ARGUMENT or TYPE.BLOCK.ARGUMENT, and a data source's type starts with `data.`.

# The provider writes the file.
writes:
  - archive_file.output_path
  - data.archive_file.output_path
  - local_file.filename
  - local_sensitive_file.filename

# The provider reads the file, or all that is in the folder.
reads:
  - alicloud_oss_bucket_object.source
  - archive_file.source_dir
  - archive_file.source_file
  - aws_lambda_function.filename
  - aws_lambda_layer_version.filename
  - aws_s3_bucket_object.source
  - aws_s3_object.source
  - azurerm_linux_function_app.zip_deploy_file
  - azurerm_linux_web_app.zip_deploy_file
  - azurerm_storage_blob.source
  - azurerm_storage_share_file.source
  - azurerm_windows_function_app.zip_deploy_file
  - azurerm_windows_web_app.zip_deploy_file
  - data.archive_file.source_dir
  - data.archive_file.source_file
  - data.local_file.filename
  - data.local_sensitive_file.filename
  - digitalocean_spaces_bucket_object.source
  - docker_image.build.context
  - google_storage_bucket_object.source
  - helm_release.chart
  - ibm_cos_bucket_object.content_file
  - libvirt_volume.source
  - local_file.source
  - local_sensitive_file.source
  - oci_objectstorage_object.source
  - openstack_images_image_v2.local_file_path
  - openstack_objectstorage_object_v1.source
  - vsphere_file.source_file

# The arguments that leave out a part of a folder. A block that sets one is not taken to read the files in its folder.
filters:
  - archive_file.excludes
  - data.archive_file.excludes

# The programs with which scripts take turns. A script that runs one may have ordered its use of a file by itself.
lock_programs: [dotlockfile, flock, lockf, lockfile, lockfile-create]
