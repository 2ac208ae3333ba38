# What failpath knows of Terraform providers and machine images. docs/providers.md describes each list.

# Resource types that are a virtual or physical machine. A `*` stands for any text.
machine_types:
  - "*_compute_instance"
  - "*_compute_instance_v2"
  - "*_droplet"
  - "*_virtual_machine"
  - "*metal_device"
  - alicloud_instance
  - aws_instance
  - aws_lightsail_instance
  - aws_spot_instance_request
  - hcloud_server
  - ibm_is_instance
  - ibm_pi_instance
  - libvirt_domain
  - linode_instance
  - oci_core_instance
  - packet_device
  - proxmox_virtual_environment_vm
  - proxmox_vm_qemu
  - scaleway_instance_server
  - vultr_instance

# Machine types whose usual images do not run cloud-init unless the machine is given a boot script.
types_without_cloud_init: [google_compute_instance, libvirt_domain, "nutanix_*", "proxmox_*", "vsphere_*"]

# Resource types that make no infrastructure, so that replacing one after a failed provisioner costs nothing.
local_types: [terraform_data, null_resource, archive_file, "local_*", "random_*", "template_*", "time_*", "tls_*"]

# Resource and data source types that are an address of a machine, or that attach one to it.
address_types:
  - "*_compute_address"
  - "*_eip"
  - "*_eip_association"
  - "*_floating_ip*"
  - "*_floatingip*"
  - "*_instance_ip"
  - "*_network_interface"
  - "*_public_ip"
  - "*_reserved_ip*"
  - "*_vnic"
  - "*_vnic_attachments"

# The attributes of machines and of address types that say where to connect.
address_attributes: [ip, "ip_*", "ipv4*", "ipv6*", "*_ip", "*_ip_*", "*_ipv4", "*_ipv6", address, "*_dns", fqdn, network_interface]

# Resource and data source types whose attributes may follow from local files that no function reads.
file_reading_types: [archive_file, external, local_file, local_sensitive_file]

# Attributes of data sources, as TYPE.NAME, that are credentials which expire within hours.
expiring_attributes:
  - aws_codeartifact_authorization_token.authorization_token
  - aws_ecr_authorization_token.authorization_token
  - aws_ecr_authorization_token.password
  - aws_ecrpublic_authorization_token.authorization_token
  - aws_ecrpublic_authorization_token.password
  - aws_eks_cluster_auth.token
  - google_client_config.access_token
  - google_service_account_access_token.access_token
  - google_service_account_id_token.id_token
  - ibm_iam_auth_token.iam_access_token
  - vault_aws_access_credentials.secret_key
  - vault_aws_access_credentials.security_token

# Attributes that providers mark as sensitive: NAME for every type of resource or data source, or TYPE.NAME for one.
sensitive_attributes:
  - admin_password
  - administrator_login_password
  - master_password
  - password
  - primary_access_key
  - private_key_openssh
  - private_key_pem
  - secret_data
  - secret_string
  - aws_eks_cluster_auth.token
  - aws_iam_access_key.secret
  - aws_ssm_parameter.value
  - azurerm_key_vault_secret.value
  - google_service_account_key.private_key
  - random_password.result
  - vault_generic_secret.data
  - vault_kv_secret_v2.data

# Arguments that exist to force the replacement of their resource.
trigger_arguments: [triggers, triggers_replace, keepers]

# The default login names of machine images whose /bin/sh is bash.
logins_where_sh_is_bash: [almalinux, centos, core, ec2-user, fedora, opc, rocky]

# The arguments with which backends say where the state is. A .tfvars file that sets one is meant for -backend-config.
backend_state_arguments: [address, bucket, conn_str, container_name, key, path, prefix, secret_suffix, storage_account_name]
