# The clients of clouds. All of them retry a throttled or dropped request. The schema is in docs/commands.md.

aws:
  values: --*
  flags: --no-cli-pager --no-paginate --debug --no-verify-ssl --no-sign-request --recursive --force --quiet --delete --only-show-errors
  effect: change
  attempts: several
  requires: package aws, package awscli
  cases:
    - is: "* *"
    - is: "* describe-*|list-*|get-*|head-*|search-*|lookup-*|query|scan|ls|assume-role*|presign|get|list"
      effect: query
    - is: "* batch-get-*|filter-*|validate-*|simulate-*|select-*|tail|export-credentials|generate-db-auth-token|decode-*|help"
      effect: query
    - is: "* wait"
      effect: read
    # A waiter asks the same service, {1}, for a state. After a failed update, the old state satisfies it.
    - matching: ^((create|delete|terminate|restore|copy|import|attach|detach)-(?!(or-update-)?tags$)[a-z-]+|(run|start|stop)-(instances|task|db-instance|db-cluster))$
      provides: state aws {1}
    - matching: ^wait$
      requires: state aws {1}
    - is: "* create-bucket|create-db-instance|create-db-cluster|create-nodegroup|create-auto-scaling-group|create-delivery-stream|create-stream"
      provides: resource {--bucket|--db-instance-identifier|--db-cluster-identifier|--nodegroup-name|--auto-scaling-group-name|--delivery-stream-name|--stream-name}
    - is: "* get-*|head-*|put-*|update-*|modify-*|describe-db-*|describe-nodegroup|describe-*stream"
      requires: resource {--bucket|--db-instance-identifier|--db-cluster-identifier|--nodegroup-name|--auto-scaling-group-name|--delivery-stream-name|--stream-name}
    - is: s3 mb
      provides: bucket {1}, bucket {1}/
    - is: s3 cp|mv
      without: --recursive
      provides: path {target}
    - is: s3 cp|mv|sync
      requires: bucket {last}, bucket {last:folder}
    # These choose a target. If they fail, the next command acts on the earlier one, so they provide nothing.
    - is: eks|configure update-kubeconfig|set
      preparatory: true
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
    - is: "* create-*|import-key-pair|authorize-security-group-*"
      rerun-fix: Accept only the error that says it exists, with `out=$(COMMAND 2>&1) || echo "$out" | grep -qiE 'already.?exist|ExistsException|ResourceInUse|Duplicate' || { echo "$out" >&2; exit 1; }`.
    - is: "* delete-*|rb"
      rerun-fix: Accept only the error that says it is gone, with `out=$(COMMAND 2>&1) || echo "$out" | grep -qiE 'not.?found|NoSuch' || { echo "$out" >&2; exit 1; }`.
    - is: s3 rb
      deletes: bucket {1}
    - is: s3api delete-bucket
      deletes: bucket {--bucket}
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
      rerun-fix: ""
    - is: ec2 run-instances
      without: --client-token
      adds: instance {all}
      rerun-fix: Add `--client-token TOKEN`, with a token that is the same on a rerun and differs for each instance.
    - is: ec2|cloudformation|eks|secretsmanager delete-key-pair|delete-stack|delete-cluster|delete-secret
      clears: resource {--key-name|--stack-name|--name|--secret-id}
    - is: eks delete-cluster
      clears: ""
      deletes: resource {--name}
    - is: secretsmanager delete-secret
      without: --force-delete-without-recovery
      clears: ""
      deletes: resource {--secret-id}
    - is: configure
      operands: 0
      question-fix: Give each setting with `aws configure set NAME VALUE`.

# Most of az's `create` commands update what exists, and most `delete` commands accept what is gone.
az:
  values: -g -n -o -l -u -p -s --*
  effect: change
  attempts: several
  requires: package azure
  cases:
    # Every operand is a subcommand, so a message can name them all.
    - is: "* *"
    - is: "* * *"
    - is: "* * * *"
    - matching: ^(show|list|exists|version|get-access-token|query|check-name|list-[a-z-]+|show-[a-z-]+)$
      effect: query
    - is: keyvault secret
      credentials: "{--value}"
    - matching: ^login$
      credentials: "{-p}"
    - is: storage blob download
      provides: path {--file}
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
    # Under a subscription, Azure answers 204 for a resource that is gone. Microsoft Graph answers 404.
    - is: rest
      with: --method=delete|DELETE|Delete -m=delete|DELETE|Delete
      matching: ^(--ur[il]=)?(https://(?!management\.)[\w.-]+/|https://management\.[\w.]+/providers/|\uFFFC/?(v1\.0|beta)/)
      deletes: resource {--uri|--url|-u}
      rerun-fix: Accept only the error that says it is gone, with `out=$(COMMAND 2>&1) || echo "$out" | grep -qiE 'not.?found' || { echo "$out" >&2; exit 1; }`.
    - is: group delete
      deletes: resource-group {-n|--name|-g|--resource-group}
      rerun-fix: Accept only the error that says it is gone, with `out=$(COMMAND 2>&1) || echo "$out" | grep -qiE 'not.?found' || { echo "$out" >&2; exit 1; }`.
    - is: config|configure|version
      effect: read
    # These read only local files.
    - is: cloud list|show
      effect: read
    - is: account clear
      stakes: harmless
    # These choose a target. If they fail, the next command acts on the earlier one, so they provide nothing.
    - is: account|cloud|aks set|get-credentials
      preparatory: true
    # az installs a missing extension when a command needs it, or else that command fails.
    - is: extension|bicep add|update|install|upgrade
      routine: true
    - is: extension remove
      stakes: harmless
    - is: login
      preparatory: true
      provides: login az
    - not-matching: ^(login|logout|cloud|config|configure|version|extension|bicep|clear|devops|pipelines|repos)$
      without: --account-key --sas-token --connection-string
      requires: login az, resource-group {-g|--resource-group}
    - is: acr login
      preparatory: true
      provides: login docker, login helm
      requires: login az
    - is: group create
      provides: resource-group {-n|--name|-g|--resource-group}
    - matching: ^create$
      provides: resource {1} {-n|--name}
    - matching: ^(show|update|start|restart|get-credentials)$
      requires: resource {1} {-n|--name}
    # A wait fails if the resource is in a failed state. If it is missing, the wait runs out of time and may exit 0.
    - matching: ^wait$
      without: --deleted
      expects: resource {1} {-n|--name}
    - is: logout
      stakes: harmless
    - is: group|vm|aks|disk|acr delete
      without: -y --yes
      question-fix: Add `--yes`.
      question-unless: AZURE_CORE_DISABLE_CONFIRM_PROMPT

gcloud:
  values: --*
  flags: --quiet --async
  effect: change
  attempts: several
  requires: package google, package gcloud
  cases:
    - is: "* *"
    # A message names the command up to its verb.
    - is: "* * create|delete|update|deploy|start|stop|list|describe|add-*|remove-*|get-*|set-*"
    - is: "* * * create|delete|update|deploy|start|stop|list|describe|add-*|remove-*|get-*|set-*"
    - is: storage cp|mv
      without: -r --recursive
      provides: path {target}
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
      rerun-fix: Create it only if it is missing, with `gcloud ... describe NAME >/dev/null 2>&1 || gcloud ... create NAME`.
    - matching: ^delete$
      deletes: resource {last}
      rerun-fix: Accept only the error that says it is gone, with `out=$(COMMAND 2>&1) || echo "$out" | grep -qi 'not.found' || { echo "$out" >&2; exit 1; }`.
    - matching: ^(list|get|describe)-(?!credentials$)[a-z-]+$
      not-matching: ^(create|deploy|update|delete|call|execute|run|(add|remove|set)-[a-z-]+)$
      effect: query
    # These choose a target. If they fail, the next command acts on the earlier one, so they provide nothing.
    - is: config set|unset
      preparatory: true
    - matching: ^get-credentials$
      preparatory: true
    - is: components install|update
      preparatory: true
      provides: package {each:words}
    - is: auth login|activate-service-account
      preparatory: true
      provides: login gcloud
    - is: auth configure-docker
      preparatory: true
      provides: login docker
    - is: auth revoke
      stakes: harmless
    - not-matching: ^(auth|config|components|version|info)$
      requires: login gcloud
    - is: auth print-*
      requires: login gcloud

gsutil:
  values: -o -h -p -l -c -b
  effect: change
  attempts: several
  requires: package google, package gcloud, package gsutil
  cases:
    - is: "*"
      requires: login gcloud
    - is: ls|cat|stat|du|hash|version
      effect: query
    - is: "* get"
      effect: query
    - is: cp|mv|rsync
      transfers: true
    - is: cp|mv
      without: -r -R
      provides: path {target}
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
    - program: oci
      requires: package oci
    - program: ibmcloud
      requires: package ibmcloud
    - program: doctl
      requires: package doctl
    - program: hcloud
      requires: package hcloud
    - program: openstack
      requires: package openstack, package openstackclient
    - program: linode-cli
      requires: package linode
    - program: scw
      requires: package scw, package scaleway
    - program: govc
      requires: package govc
    - program: gh
      requires: package gh
    - is: login
      preparatory: true
      provides: login cloud
    - is: auth|session login|init|authenticate
      preparatory: true
      provides: login cloud
    - not-matching: ^(login|logout|auth|session|setup|config|context|api|plugin|version|completion)$
      requires: login cloud
    - is: cr|registry login
      preparatory: true
      provides: login docker
    # These choose a target, or add a plugin.
    - is: target|context|setup|plugin
      not-matching: ^(list|ls|show)$
      preparatory: true
    - is: logout
      stakes: harmless
    - program: ibmcloud
      matching: ^(regions|plugins|groups|clusters|workers|instances|keys|images|namespaces|zones|service-instances?|oauth-tokens)$
      not-matching: ^(create|delete|update|rm|add|set)$
      effect: query
    - program: govc
      is: about|find|*.info|*.ls|vm.ip
      effect: query
    - program: govc
      is: "*.destroy|*.rm|*.remove"
      stakes: leak
      undoes: true

cf:
  effect: change
  requires: package cf
  cases:
    - is: "*"
    - is: app|apps|service|services|service-key|service-keys|org|orgs|space|spaces|routes|domains|env|logs|events|marketplace|plugins|oauth-token|version
      effect: query
    - is: api|target|login|auth
      preparatory: true
    - is: login|auth
      provides: login cf
    - is: push|start|restart|restage|create-*|bind-*|map-route|set-env|app|apps|service|services
      requires: login cf
    - is: create-service
      provides: instance {3}
    - is: bind-service
      requires: instance {2}
    - is: delete|delete-*|unbind-*|unmap-route
      stakes: leak
      undoes: true
    - is: logout
      stakes: harmless

ec2-metadata, ec2metadata, oci-metadata:
  effect: query

rclone, s3cmd, s5cmd, azcopy, mc, restic, borg:
  needs-input: false
  transfers: true
  cases:
    - program: rclone
      requires: package rclone
    - program: s3cmd
      requires: package s3cmd
    - program: s5cmd
      requires: package s5cmd
    - program: azcopy
      requires: package azcopy
    - program: restic
      requires: package restic
    - program: borg
      requires: package borg, package borgbackup
    - is: ls|lsd|lsf|lsl|lsjson|list|du|size|stat|info|snapshots|version
      effect: query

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
    - program: terraform
      requires: package terraform
    - program: tofu
      requires: package tofu, package opentofu
    - program: terragrunt
      requires: package terragrunt
    - is: console|graph|providers
      not-matching: ^(lock|mirror)$
      effect: query
    - is: state|workspace list|show|pull
      effect: query
    - is: workspace select
      preparatory: true
    - is: fmt
      without: -check
      stakes: harmless
    - is: init
      preparatory: true
      provides: providers installed
    # terragrunt runs `init` by itself.
    - program: terraform tofu
      is: plan|apply|destroy|import|refresh|validate
      requires: providers installed
    - is: plan
      matching: ^--?out\b
      preparatory: true
      provides: plan saved
    - is: apply|show
      operands: 1
      requires: plan saved
    - is: apply|destroy
      operands: 0
      not-matching: ^--?(auto-approve|force|(terragrunt-)?non-interactive)
      question-fix: Add `-auto-approve`.
      question-unless: TF_CLI_ARGS TF_CLI_ARGS_apply TF_CLI_ARGS_destroy
