# Where resources hold a boot script. docs/providers.md describes the keys.

# A team's own entries under `boot-scripts` in .failpath.yaml have this form too.
arguments:
  # AWS
  - resource: [aws_instance, aws_spot_instance_request]
    argument: user_data
    limit: 16384
    edit: restarts
    replaces-if: user_data_replace_on_change
  - resource: [aws_instance, aws_spot_instance_request]
    argument: user_data_base64
    encoding: base64
    limit: 16384
    edit: restarts
    replaces-if: user_data_replace_on_change
  - {resource: aws_launch_template, argument: user_data, encoding: base64, limit: 16384, edit: later-machines}
  - {resource: aws_launch_configuration, argument: user_data, limit: 16384, edit: replaces}
  - {resource: aws_launch_configuration, argument: user_data_base64, encoding: base64, limit: 16384, edit: replaces}

  # Google
  - resource:
      - google_compute_instance
      - google_compute_instance_from_template
      - google_compute_instance_template
      - google_compute_region_instance_template
    argument: metadata_startup_script
    runner: google-agent
    encoding: text
    limit: 262144
    edit: replaces
  - resource: [google_compute_instance, google_compute_instance_from_template]
    argument: metadata.startup-script
    conflicts-with: metadata_startup_script
    runner: google-agent
    encoding: text
    limit: 262144
    edit: next-boot
  - resource: [google_compute_instance_template, google_compute_region_instance_template]
    argument: metadata.startup-script
    conflicts-with: metadata_startup_script
    runner: google-agent
    encoding: text
    limit: 262144
    edit: replaces
  - resource: [google_compute_instance, google_compute_instance_from_template]
    argument: metadata.user-data
    limit: 262144
    edit: later-machines
  - resource: [google_compute_instance_template, google_compute_region_instance_template]
    argument: metadata.user-data
    limit: 262144
    edit: replaces

  - resource:
      - google_compute_instance
      - google_compute_instance_from_template
      - google_compute_instance_template
      - google_compute_region_instance_template
    argument:
      - metadata.windows-startup-script-bat
      - metadata.windows-startup-script-cmd
      - metadata.windows-startup-script-ps1
      - metadata.sysprep-specialize-script-bat
      - metadata.sysprep-specialize-script-cmd
      - metadata.sysprep-specialize-script-ps1
    runner: windows
  - resource:
      - google_compute_instance
      - google_compute_instance_from_template
      - google_compute_instance_template
      - google_compute_region_instance_template
    argument: [metadata.startup-script-url, metadata.windows-startup-script-url, metadata.sysprep-specialize-script-url]
    runner: download
  # Azure. cloud-init reads `user_data` only on a machine that has no `custom_data`.
  - {resource: azurerm_linux_virtual_machine, argument: custom_data, encoding: base64, limit: 65535, edit: replaces}
  - resource: azurerm_linux_virtual_machine_scale_set
    argument: custom_data
    encoding: base64
    limit: 65535
    edit: reimages
  - resource: [azurerm_linux_virtual_machine, azurerm_linux_virtual_machine_scale_set]
    argument: user_data
    unless: custom_data
    encoding: base64
    limit: 65535
    edit: later-machines
  - resource: azurerm_orchestrated_virtual_machine_scale_set
    argument: os_profile.custom_data
    unless: windows_configuration
    encoding: base64
    limit: 65535
    edit: reimages
  - resource: azurerm_virtual_machine
    argument: os_profile.custom_data
    unless: os_profile_windows_config
    limit: 65535
    edit: replaces
  - resource: azurerm_virtual_machine_scale_set
    argument: os_profile.custom_data
    unless: os_profile_windows_config
    limit: 65535
    edit: reimages
  - resource: [azurerm_virtual_machine_extension, azurerm_virtual_machine_scale_set_extension]
    argument: [settings, protected_settings]
    runner: azure-extension
    edit: reruns
  - resource:
      - azurerm_linux_virtual_machine_scale_set
      - azurerm_orchestrated_virtual_machine_scale_set
      - azurerm_virtual_machine_scale_set
    argument: [extension.settings, extension.protected_settings]
    runner: azure-extension
    edit: reruns

  # OCI's limit is for all the metadata together.
  - {resource: oci_core_instance, argument: metadata.user_data, encoding: base64, limit: 32000, limit-of: base64, edit: replaces}
  - resource: oci_core_instance_configuration
    argument: instance_details.launch_details.metadata.user_data
    encoding: base64
    limit: 32000
    limit-of: base64
    edit: replaces

  - {resource: hcloud_server, argument: user_data, limit: 32768, limit-of: argument, edit: replaces}
  - {resource: digitalocean_droplet, argument: user_data, encoding: text, limit: 65536, edit: replaces}
  - {resource: openstack_compute_instance_v2, argument: user_data, limit: 65535, limit-of: base64, edit: replaces}
  - {resource: libvirt_cloudinit_disk, argument: user_data, edit: replaces}

  # The limits of these providers, and what an edit does there, are not known.
  - resource: [alicloud_instance, equinix_metal_device, ibm_is_instance, metal_device, packet_device, vultr_instance]
    argument: user_data
  - {resource: ibm_pi_instance, argument: pi_user_data}
  - {resource: linode_instance, argument: metadata.user_data, encoding: base64}
  - {resource: scaleway_instance_server, argument: [cloud_init, user_data.cloud-init]}

# Arguments that give a machine user data which is not read here: it is kept elsewhere, or the provider rewrites it.
other_user_data:
  aws_lightsail_instance: [user_data]
  azurerm_windows_virtual_machine: [custom_data, user_data]
  libvirt_domain: [cloudinit]
  nutanix_virtual_machine: [guest_customization_cloud_init_user_data]
  proxmox_virtual_environment_vm: [initialization.user_data_file_id]
  proxmox_vm_qemu: [cicustom, cloudinit_cdrom_storage]
  vsphere_virtual_machine: [extra_config, vapp]

# Data sources that render user data for another reader than cloud-init.
other_formats:
  data.ct_config: Ignition
  data.ignition_config: Ignition
  data.talos_machine_configuration: Talos

# What a reboot removes, so that a script which runs on every boot may make it again.
# The kinds of object are those of rules/commands.
lost_at_reboot:
  folders: [/dev, /proc, /run, /sys, /tmp, /var/lock, /var/run]
  objects: [chain, mount, rule, session, swap-area]
