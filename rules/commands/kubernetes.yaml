# Kubernetes clients and installers. The schema is in docs/commands.md.

# An object is known by its name alone, because its kind has several spellings.
kubectl, oc:
  values: -n -f -k -o -l -p -c -s --*
  flags: --all --all-namespaces --force --overwrite --ignore-not-found --wait --server-side --force-conflicts --insecure-skip-tls-verify --ignore-daemonsets --delete-emptydir-data --delete-local-data --no-headers --recursive --dry-run --validate --now --client --save-config --prune --raw --minify --flatten --current --embed-certs --rm --attach --command --expose --stdin --tty --privileged --quiet
  effect: change
  exact: true
  service-made-by: aws_eks_cluster google_container_cluster oci_containerengine_cluster *_kubernetes_cluster *_k8s_cluster ibm_container*_cluster linode_lke_cluster rke_cluster kind_cluster k3d_cluster talos_machine_bootstrap terraform-aws-modules/eks/aws terraform-google-modules/kubernetes-engine/google* Azure/aks/azurerm
  service-used-by: kubernetes_* helm_* kubectl_* data.kubernetes_* data.talos_cluster_health aws_eks_addon
  requires: package kubectl, package k3s, package openshift
  cases:
    - is: "*"
    - is: config|kustomize|completion|version|delete|drain|cordon
      service-made-by: ""
    - is: apply|create|label|annotate
      better-home: Use a resource of the Kubernetes provider, such as `kubernetes_manifest`.
    - is: get|describe|logs|top|version|cluster-info|api-resources|api-versions|explain|diff|auth|whoami|events|status|projects
      effect: query
    - is: get
      operands: 2
      tests: object {2}
    - is: get namespace|namespaces|ns
      operands: 1
      tests: namespace {1}
    - is: wait|kustomize|completion|proxy|port-forward
      effect: read
    - is: rollout|config|adm|certificate|set *
    - is: rollout status|history
      effect: read
    - is: set|patch|label|annotate|scale|taint
      updates: true
    - is: rollout restart|undo
      updates: true
    # A node is ready whatever was applied.
    - is: wait
      not-matching: ^(no|nodes?)(/|$)
      requires: work kubectl, work oc, work helm
    - is: rollout status
      requires: work kubectl, work oc, work helm
    - is: config view|current-context|get-*
      effect: read
    - is: exec|cp|run
      exact: false
    - is: exec
      enters: object
      lasting-kinds: object column row resource resource-group bucket release namespace
    - is: apply|replace
      exact: false
      may-make: anything
    - is: apply|create|replace|delete
      with: -f=- --filename=-
      needs-input: true
    - with: -f=http* --filename=http* -k=http*|github.com/*|git@* --kustomize=http*|github.com/*|git@*
      attempts: one
      retry-fix: kubectl's own retries of a download last only seconds. Keep the manifest in the repository, or retry it with RETRY-LOOP.
    - is: create
      rerun-fix: Use `kubectl apply`, or pipe `kubectl create ... --dry-run=client -o yaml` into `kubectl apply -f -`.
      creates: object {-f|--filename|-k}
    - is: create
      with: -f=- --filename=-
      creates: ""
    - is: create
      operands: 2
      creates: object {2}
    - is: create namespace|ns
      creates: namespace {1}
    - is: create secret *
      credentials: "{--from-literal}"
      creates: object {1}
    - is: create service *
      creates: object {1}
    - is: create token
      effect: query
      creates: ""
    - is: login
      credentials: "{-p}"
    - is: new-project
      creates: namespace {1}
    - is: delete
      stakes: leak
      undoes: true
      rerun-fix: Add `--ignore-not-found`.
      rerun-option: --ignore-not-found
      deletes: object {rest}, object {-f|--filename|-k|--kustomize}
    - is: delete
      operands: 1
      matching: ^[a-z.]+/
      deletes: object {1:name}
    - is: delete namespace|namespaces|ns
      deletes: namespace {each}
    - is: delete
      with: --ignore-not-found --all -l --selector --field-selector -f=-
      without: --ignore-not-found=false
      undoes: false
      deletes: ""
      clears: object {rest}, object {1:name}, object {-f|--filename|-k|--kustomize}, namespace {rest}
    - is: drain
      stakes: leak
    - is: cordon|uncordon|drain|scale
      toggles: true
    - is: taint
      without: --overwrite
      not-matching: -$
      creates: taint {all}
      rerun-fix: Add `--overwrite`.
      overwrite-option: --overwrite
    - is: taint
      matching: ^[^-].*-$
      deletes: taint {all}
      rerun-fix: Accept only the error that says the taint is gone, with `out=$(COMMAND 2>&1) || echo "$out" | grep -q 'taint .* not found' || { echo "$out" >&2; exit 1; }`.
    - is: run
      without: --rm
      creates: object {1}
    - is: expose
      operands: 2
      creates: object {--name|2}
    - with: --dry-run
      without: --dry-run=none
      effect: read
      service-made-by: ""
      creates: ""
      deletes: ""
    # A namespace is made for what is applied next. Its name is not known if it comes in a manifest.
    - is: apply|create|replace
      without: --dry-run
      requires: namespace new
    - is: create namespace|ns
      preparatory: true
      provides: namespace new
    - is: create namespace|ns
      with: --dry-run
      prints: "kind: Namespace"
    - is: apply
      matching: (?s)\A(?!.*\n---\n.).*\bkind:\s+Namespace\b
      preparatory: true
      provides: namespace new
    - is: auth reconcile
      effect: change
    - is: adm top|node-logs
      effect: query
    - is: create secret|configmap|cm
      accepts-empty: true
    - is: cp
      transfers: true
    # These choose a target. If they fail, the next command acts on the earlier one, so they provide nothing.
    - is: config use-context|use|set*
      preparatory: true
    - is: project
      preparatory: true
    - is: project
      operands: 0
      effect: query
    - is: login
      preparatory: true
      provides: login oc
    - is: logout
      stakes: harmless
    - is: "*"
      not-matching: ^(login|logout|config|kustomize|completion|version|--dry-run=client)$
      requires: login oc, cluster this-node, server k3s, server rke
      expects: cluster new
    - is: drain
      without: --timeout
      wait-fix: Add `--timeout=10m`. Without it, one pod that cannot be evicted holds the step for ever.
    # A deployment gives up after its own deadline.
    - is: rollout status
      without: --timeout -w=false --watch=false
      matching: ^(ds|daemonsets?|sts|statefulsets?)(/|$)
      wait-fix: Add `--timeout=10m`.
    - is: logs
      with: -f --follow
      not-matching: ^jobs?/
      mostly-ends: true
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.
    - is: get
      with: -w --watch
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.
    - is: port-forward|proxy
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.
    # A custom resource is refused until its definition is established, and an operator may make that only once it runs.
    - is: apply|create
      input-file: "{-f|--filename}"
    - is: apply|create
      matching: (?i)\A.*\bcrds?\b.*\z|kind:\s*CustomResourceDefinition
      starts: definition new
    - is: apply|create
      matching: (?m)^\s*apiVersion:\s*"?(?![\w.]+\.k8s\.io/)[\w-]+(\.[\w-]+)+/v
      requires: definition new
      service-made-by: helm_release
      service-used-by: time_sleep
      ready-fix: Wait for the definition first, with `kubectl wait --for=create --for=condition=established --timeout=5m crd/NAME`. The first option needs kubectl 1.31.
    - is: wait
      matching: ^(crds?|customresourcedefinitions?)(/|$)
      awaits: definition new
    # Without --for=create, a wait fails at once for an object that is not there yet.
    - is: wait
      matching: ^(crds?|customresourcedefinitions?)(/|$)
      without: --for=create
      effect: query
      checks: true
      provides: definition new
      service-made-by: helm_release
      service-used-by: time_sleep

# They choose a target, so they provide nothing.
kubectx, kubens:
  effect: change
  exact: true
  preparatory: true
  requires: package kubectx
  cases:
    - operands: 0
      without: -u --unset
      effect: read

helm:
  values: -n -f -o -p --*
  credentials: "{-p}"
  flags: --install --wait --atomic --create-namespace --force --force-update --debug --devel --dry-run --reuse-values --reset-values --cleanup-on-fail --ignore-not-found --no-hooks --skip-crds --untar --dependency-update --wait-for-jobs --replace --generate-name --password-stdin --keep-history --verify --plain-http --pass-credentials --insecure-skip-tls-verify --take-ownership --rollback-on-failure --server-side --skip-schema-validation
  effect: change
  requires: package helm
  cases:
    - is: "*"
    - is: list|ls|status|get|history|search|show
      effect: query
    - is: version|env|lint|template|completion|verify|diff
      effect: read
    - is: repo|dependency|dep|plugin|registry *
    - is: repo add|update
      effect: fetch
      attempts: one
    - is: registry login
      preparatory: true
      provides: login helm
    - is: push|pull|fetch|install|upgrade|dependency|dep
      requires: login helm, source charts
    - is: repo add|update
      preparatory: true
      provides: source charts
    - is: install|upgrade
      provides: release {1}
    - is: install|upgrade
      without: --create-namespace
      requires: namespace new
    - is: status|test|history
      requires: release {1}
    - is: get *
      requires: release {1}
    - is: install|upgrade|list|ls|status|test
      requires: login oc, cluster this-node, server k3s, server rke
      expects: cluster new
    - is: dependency|dep build|update|up
      preparatory: true
      provides: source charts
    - is: package
      provides: chart packed
    - is: push
      requires: chart packed
    - with: -f --values
      accepts-empty: true
    - with: --password-stdin
      needs-input: true
    - is: registry|repo logout|remove|rm
      undoes: true
      stakes: harmless
    - is: plugin install
      may-say-no: true
      preparatory: true
      creates: plugin {1}
      rerun-fix: Install it only if it is missing, with `helm plugin list | grep -qw NAME || helm plugin install ...`.
    - is: repo|plugin list
      effect: read
    - is: pull|fetch
      effect: fetch
      attempts: one
    - is: pull|fetch
      matching: ^oci://
      attempts: unstated
    - is: install|upgrade|uninstall|repo
      better-home: Use a `helm_release` resource.
    - is: install
      operands: 2
      without: --dry-run
      creates: release {1}
      rerun-fix: Use `helm upgrade --install`.
    - is: uninstall|delete|del|un
      stakes: leak
      deletes: release {each}
      rerun-fix: Look first, with `found=$(helm list -q --filter '^NAME$') || exit 1`, given the same namespace and context, and uninstall only if that prints the release. helm's option to ignore a missing release hides every other error too.
    - is: uninstall|delete|del|un
      with: --ignore-not-found
      deletes: ""
      clears: release {each}
    - is: install|upgrade
      without: --wait --atomic --rollback-on-failure
      starts: definition new

kubeadm:
  values: --*
  flags: --upload-certs --control-plane --force --print-join-command
  effect: change
  requires: package kubeadm
  cases:
    - is: "*"
    - is: version
      effect: read
    - is: init|join
      without: --ignore-preflight-errors=all|All --dry-run
      not-matching: ^phase$
      creates: path /etc/kubernetes/kubelet.conf
      rerun-fix: Run it only on a new node, and undo a failed attempt, with `[ -f /etc/kubernetes/kubelet.conf ] || kubeadm ... || { kubeadm reset -f; exit 1; }`.
    - is: reset
      stakes: leak
      clears: path /etc/kubernetes
    - is: config images pull
      effect: fetch
      attempts: several
      preparatory: true
    - is: token|certs|upgrade|config list|check-expiration|plan|print|view
      effect: read
    - is: config images list
      effect: read
    - is: init|join
      not-matching: ^phase$
      requires: package kubelet
      provides: path /etc/kubernetes/admin.conf, path /etc/kubernetes/kubelet.conf, cluster this-node
    - is: token create|list
      requires: cluster this-node
    - is: reset
      without: -f --force
      not-matching: ^phase$
      question-fix: Add `--force`.
      prompt-option: --force

k3s, k0s, microk8s, rke2:
  effect: change
  cases:
    - is: kubectl|ctr|crictl|helm
      runs: all-arguments
    - is: status|check-config|version
      effect: read
    - with: -v --version
      effect: read
    - program: k3s
      requires: package k3s
    - program: k0s
      requires: package k0s
    - program: microk8s
      requires: package microk8s
    - program: rke2
      requires: package rke
    - is: config|kubeconfig|inspect|sysinfo
      not-matching: ^(edit|create)$
      effect: read
    - is: etcd-snapshot|token ls|list
      effect: read
    - program: k0s
      is: install
      provides: unit k0s
    - program: k0s
      is: start
      requires: unit k0s
      provides: cluster this-node
    - is: reset|leave|remove-node
      stakes: leak

kustomize:
  effect: change
  requires: package kustomize
  cases:
    - is: build|version
      effect: read

eksctl, kind, k3d, minikube, talosctl, istioctl, flux, argocd, cilium, openshift-install:
  values: --dir --log-level --talosconfig --nodes -n --kubeconfig
  effect: change
  cases:
    - is: "*"
    - is: get|list|version|status|check|health|wait-for
      effect: query
    - is: delete|destroy|uninstall|reset
      stakes: leak
    - program: eksctl
      requires: package eksctl
    - program: kind
      requires: package kind
    - program: k3d
      requires: package k3d
    - program: minikube
      requires: package minikube
    - program: talosctl
      requires: package talosctl, package talos
    - program: istioctl
      requires: package istioctl, package istio
    - program: flux
      requires: package flux, package fluxcd
    - program: argocd
      requires: package argocd
    - program: cilium
      requires: package cilium
    - is: info|logs|ip|dmesg|analyze|proxy-status|completion
      effect: query
    - is: "* get|list|ls|status|wait"
      effect: query
    - is: cluster|app delete|rm
      stakes: leak
    # If these fail, kubectl may still reach the cluster of an earlier context.
    - program: eksctl kind
      is: create cluster
      provides: cluster new
    - program: k3d
      is: cluster create
      provides: cluster new
    - program: minikube
      is: start
      provides: cluster new
    - program: argocd
      is: login
      preparatory: true
      provides: login argocd
    - program: argocd
      is: app|appset|proj|repo|repocreds|cluster|account
      requires: login argocd
    - program: argocd
      is: app create
      provides: application {1}
    - program: argocd
      is: app sync|wait|get|set
      requires: application {1}
