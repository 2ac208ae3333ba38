# Container engines and image builders. The schema is in docs/commands.md.

docker, podman, nerdctl:
  values: -H -e -p -u -w -f -l -h -m --*
  requires: package docker, package podman
  flags: --rm --detach --privileged --init --interactive --tty --force --quiet --all --read-only --no-cache --pull --push --load --password-stdin --replace --ignore --build --wait --volumes --remove-orphans --attachable --internal --publish-all --force-new-cluster --no-tty --no-TTY --no-deps
  effect: change
  enter-values: -v -c
  lasting-kinds: object column row resource resource-group bucket release namespace
  cases:
    - is: "*"
    - program: docker
      is: "*"
      not-matching: ^(login|logout|context|manifest)$
      requires: server docker
    - is: ps|images|inspect|info|version|logs|stats|top|port|wait|history|events|diff|search
      effect: read
    - is: container|image|network|volume|compose|node|service|manifest *
    - is: "* ls|list|ps|inspect|exists|logs|version"
      effect: read
    - is: system|context|compose|swarm df|info|show|config|join-token
      effect: read
    - with: --version
      effect: read
    - is: pull
      effect: fetch
      attempts: one
      ensures: image {1}
    - is: image|compose pull
      effect: fetch
      attempts: one
    - is: push
      attempts: one
    # podman retries three times by default.
    - program: podman
      matching: ^(pull|push)$
      without: --retry=0
      attempts: several
    - with: --retry
      without: --retry=0
      attempts: several
    - is: login
      credentials: "{-p}"
      preparatory: true
      provides: login docker
    - is: push|pull
      requires: login docker
    # -t takes no value for other subcommands, so here the tag is an operand.
    - is: build
      provides: image {each}, image {--tag}
    - is: tag
      requires: image {1}
      provides: image {2}
    - is: buildx|image build
      provides: image {each}, image {--tag}
    - is: buildx build
      with: --push
      requires: login docker
    - is: image tag
      requires: image {1}
      provides: image {2}
    - is: push|save|run|create|inspect
      requires: image {each}
    - is: image push|save|inspect
      requires: image {each}
    - is: image|compose|manifest push
      requires: login docker
    - is: run|create
      provides: container {--name}
    - is: run
      with: -d --detach
      provides: server {each:word}
    - is: exec|inspect|logs|start|restart|wait|port
      requires: container {1}
    - is: start|restart
      provides: process {each}
    - is: exec
      requires: process {1}
    - is: exec
      without: --detach
      not-matching: ^-[it]*d[it]*$
      enters: container
    - is: compose exec
      without: --detach
      not-matching: ^-[it]*d[it]*$
      enters: service
    - is: run
      without: --detach --entrypoint
      not-matching: ^-[it]*d[it]*$
      enters: new
    - is: compose up
      provides: process compose
    - is: compose exec
      requires: process compose
    - is: service|stack|node|secret|config *
      requires: swarm this-node
    - is: swarm join-token
      requires: swarm this-node
    - is: load
      needs-input: true
    - is: cp
      transfers: true
    - with: --env-file
      accepts-empty: true
    - is: context|buildx use|create
      preparatory: true
    - is: login
      with: --password-stdin
      needs-input: true
    - is: logout|rmi
      undoes: true
      stakes: harmless
    - is: image|manifest rm
      undoes: true
      stakes: harmless
    - is: "* prune"
      stakes: harmless
    - is: run|create
      with: --name
      without: --rm --replace
      creates: container {--name}
      rerun-fix: Remove the old container first, with `docker rm -f NAME`. What it keeps outside a volume is lost.
    - is: rm
      stakes: leak
      deletes: container {each}
      rerun-fix: Add `-f`, which accepts a container that is gone, and also kills one that runs.
      overwrite-option: -f
    # -f names a file for other subcommands, so here it takes the first container as its value.
    - is: rm
      with: -f --force --ignore
      deletes: ""
      clears: container {each}, container {-f}
    # A container that stays keeps its name, so a new one of that name fails.
    - is: rm
      provides: free-name {each}, free-name {-f}
    - is: run|create
      without: --replace
      requires: free-name {--name}
    - is: network create
      without: --ignore
      creates: network {last}
      rerun-fix: Create it only if it is missing, with `docker network inspect NAME >/dev/null 2>&1 || docker network create ...`.
    - is: network rm
      without: -f --force
      deletes: network {each}
    - is: network|volume rm
      stakes: leak
    - is: network rm
      with: -f --force
      clears: network {each}, network {-f}
    - is: container run|create
      with: --name
      without: --rm --replace
      creates: container {--name}
      rerun-fix: Remove the old container first, with `docker rm -f NAME`. What it keeps outside a volume is lost.
    - is: container rm
      stakes: leak
      deletes: container {each}
    - is: container rm
      with: -f --force --ignore
      deletes: ""
      clears: container {each}, container {-f}
    - program: podman
      is: volume create
      without: --ignore
      creates: volume {1}
      rerun-fix: Add `--ignore`.
      rerun-option: --ignore
    - is: volume rm
      clears: volume {each}, volume {-f}
    - is: compose up|down|start|stop
      toggles: true
    - is: stop|kill
      undoes: true
    - is: swarm init|join
      without: --force-new-cluster
      creates: swarm this-node
    - is: swarm leave
      stakes: leak
      deletes: swarm this-node
    - is: run
      with: -d --detach
      starts: server {each:word}
    - is: "* prune"
      without: -f --force
      question-fix: Add `--force`.
    - is: logs
      with: -f --follow
      mostly-ends: true
      wait-fix: Put a limit on it, as in `timeout 600 COMMAND`.

docker-compose:
  values: -f -p --file --project-name --env-file
  effect: change
  requires: package docker, package compose
  cases:
    - is: "*"
    - is: up|down|start|stop
      toggles: true
    - is: ps|logs|config|version
      effect: read
    - is: pull
      effect: fetch
      attempts: one
    - is: up|start|pull|build|run|exec
      requires: server docker
    - is: up
      provides: process compose
    - is: exec
      requires: process compose
    - is: exec
      without: -d --detach
      enters: service
      enter-values: -e -u -w --env --user --workdir --index
    - is: push
      requires: login docker

crictl, ctr:
  values: -n --namespace
  effect: change
  cases:
    - is: ps|pods|info|version|inspect*|logs
      effect: read
    - is: pull
      effect: fetch
      attempts: one
    - is: image*|i pull
      effect: fetch
      attempts: one
    - is: images|stats|imagefsinfo
      operands: 0
      effect: read
    - is: "* ls|list|check"
      effect: read
    - is: rmi
      undoes: true
      stakes: harmless
    - program: ctr
      requires: package containerd, server containerd

packer:
  effect: change
  requires: package packer
  cases:
    - is: "*"
    - is: version|validate|inspect
      effect: read
    - is: fmt
      without: -check
      stakes: harmless
    - is: init
      preparatory: true
      provides: plugins packer
    - is: build|validate
      requires: plugins packer

buildah, skopeo, crane, oras:
  values: -u -p
  effect: change
  cases:
    - is: "*"
    - is: inspect|images|list-tags|ls|digest|manifest|version
      not-matching: ^(create|add|push|annotate|remove|rm|delete)$
      effect: query
    - matching: ^login$
      credentials: "{-p}"
      preparatory: true
      provides: login docker
    - is: push|pull|copy|cp|sync
      requires: login docker
    - with: --password-stdin
      needs-input: true
    - is: logout
      stakes: harmless
    - program: buildah
      requires: package buildah
    - program: skopeo
      requires: package skopeo
    - program: crane
      requires: package crane
    - program: oras
      requires: package oras
