# The clients of clouds. All of them retry a throttled or dropped request. The schema is in docs/commands.md.

aws:
  values: --*
  flags: --no-cli-pager --no-paginate --debug --no-verify-ssl --no-sign-request --recursive --force --quiet --delete --only-show-errors
  effect: change
  attempts: several
  cases:
    - is: "* *"
    - is: "* describe-*|list-*|get-*|head-*|search-*|lookup-*|query|scan|ls|assume-role*|presign|get|list"
      effect: query
    - is: "* wait"
      effect: read
    - with: --version
      effect: read
    - is: "* create-*|put-*|attach-*|add-*|tag-*|register-*"
      better-home: Use the matching resource of the AWS provider.
    - is: s3 cp|sync
      better-home: Use `aws_s3_object` resources.
    - is: s3|s3api cp|mv|sync|put-object
      transfers: true
    - is: "* delete-*|deregister-*|terminate-*|release-*|detach-*|disassociate-*|revoke-*|remove-*|batch-delete-*|schedule-key-deletion|rb|rm"
      stakes: leak
      undoes: true
    - is: iam create-group|create-user|create-role|create-policy|create-instance-profile
      creates: resource {--group-name|--user-name|--role-name|--policy-name|--instance-profile-name}
    - is: iam delete-group|delete-user|delete-role|delete-policy|delete-instance-profile
      deletes: resource {--group-name|--user-name|--role-name|--policy-arn|--instance-profile-name}
    - is: ecr|secretsmanager|dynamodb|logs|lambda|eks|cloudformation|ec2|rds create-repository|create-secret|create-table|create-log-group|create-function|create-cluster|create-stack|create-key-pair|import-key-pair|create-security-group|create-db-snapshot
      creates: resource {--repository-name|--name|--table-name|--log-group-name|--function-name|--stack-name|--key-name|--group-name|--db-snapshot-identifier}
    - is: ecr|dynamodb|logs|lambda|ssm|ec2 delete-repository|delete-table|delete-log-group|delete-function|delete-parameter|delete-security-group|delete-volume|delete-snapshot|delete-network-interface
      deletes: resource {--repository-name|--table-name|--log-group-name|--function-name|--name|--group-id|--volume-id|--snapshot-id|--network-interface-id}
    - is: ssm put-parameter
      credentials: "{--value}"
    - is: configure set
      credentials: "{2}"
    - is: ssm put-parameter
      without: --overwrite
      creates: resource {--name}
      rerun-fix: Add `--overwrite`.
      overwrite-option: --overwrite
    - is: ec2 authorize-security-group-*
      creates: rule {all}
    - is: iam create-access-key
      adds: key {--user-name|}
    - is: ec2 run-instances
      without: --client-token
      adds: instance {all}
      rerun-fix: Add `--client-token` with a fixed value.
    - is: ec2|cloudformation|eks|secretsmanager delete-key-pair|delete-stack|delete-cluster|delete-secret
      clears: resource {--key-name|--stack-name|--name|--secret-id}

# Most of az's `create` commands update what exists, and most `delete` commands accept what is gone.
az:
  values: -g -n -o -l -u -p -s --*
  effect: change
  attempts: several
  cases:
    - is: "* *"
    - matching: ^(show|list|exists|version|get-access-token|query|check-name|list-[a-z-]+|show-[a-z-]+)$
      effect: query
    - is: keyvault secret
      credentials: "{--value}"
    - matching: ^login$
      credentials: "{-p}"
    - matching: ^upload(-batch)?$
      transfers: true
    - matching: ^wait$
      effect: read
    - matching: ^(delete|purge|remove|delete-batch|unregister)$
      stakes: leak
      undoes: true
    - matching: ^create$
      better-home: Use the matching resource of the azurerm provider, or `azapi_resource`.
    - is: rest
      not-matching: (?i)^(put|post|patch|delete)$
      effect: query
    - is: rest
      with: --method=delete|DELETE -m=delete|DELETE
      stakes: leak
      undoes: true
    - is: cloud|config|version
      effect: read
    - is: logout
      stakes: harmless

gcloud:
  values: --*
  flags: --quiet --async
  effect: change
  attempts: several
  cases:
    - is: "* *"
    - matching: ^(list|describe|info|version|get-value|get-iam-policy|print-access-token|print-identity-token|access|ls|cat|read)$
      effect: query
    - matching: ^(cp|mv|rsync|scp)$
      transfers: true
    - matching: ^wait$
      effect: read
    - matching: ^(delete|unregister|destroy|remove-[a-z-]+|rm)$
      stakes: leak
    # These take a name that must be new. Others, such as jobs and keys, make one more or find the one that exists.
    - matching: ^create$
      not-matching: ^(keys|versions|backups|identity|hmac|[a-z-]*jobs|operations|builds)$
      creates: resource {last}
      better-home: Use the matching resource of the Google provider.
      rerun-fix: Create it only if the matching `describe` command fails.
    - matching: ^delete$
      deletes: resource {last}
      rerun-fix: Delete it only if the matching `describe` command succeeds.

gsutil:
  values: -o -h -p -l -c -b
  effect: change
  attempts: several
  cases:
    - is: "*"
    - is: ls|cat|stat|du|version
      effect: query
    - is: cp|mv|rsync
      transfers: true
    - is: mb
      creates: bucket {each}
    - is: rm|rb
      stakes: leak
    - is: rb
      deletes: bucket {each}

oci, ibmcloud, doctl, hcloud, openstack, linode-cli, scw, govc, gh:
  effect: change
  cases:
    - matching: ^(get|list|ls|show|describe|view|version|status)$
      effect: query
    - matching: ^(delete|terminate|destroy|rm|remove|[a-z-]+-(delete|rm))$
      stakes: leak
      undoes: true
    - matching: ^(put|upload|bulk-upload|object-put)$
      transfers: true

rclone, s3cmd, s5cmd, azcopy, mc, restic, borg:
  needs-input: false
  transfers: true

terraform, tofu, terragrunt:
  effect: change
  cases:
    - is: "*"
    - is: output|show|version|validate
      effect: query
    - is: destroy
      stakes: leak
    - with: -detailed-exitcode
      may-say-no: true
