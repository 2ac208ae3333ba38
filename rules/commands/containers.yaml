# Container engines and image builders. The schema is in docs/commands.md.

docker, podman, nerdctl:
  values: -H -e -p -u -w -f -l -h -m --*
  requires: package docker, package podman, server docker
  flags: --rm --detach --privileged --init --interactive --tty --force --quiet --all --read-only --no-cache --pull --push --load --password-stdin --replace --ignore --build --wait --volumes --remove-orphans --attachable --internal --publish-all --force-new-cluster
  effect: change
  cases:
    - is: "*"
    - is: ps|images|inspect|info|version|logs|stats|top|port|wait
      effect: read
    - is: container|image|network|volume|compose|node|service|manifest *
    - is: "* ls|list|ps|inspect|exists|logs|version"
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
    - is: push
      requires: image {1}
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
      rerun-fix: Remove the old container first, with `docker rm -f NAME`.
    - is: rm
      stakes: leak
      deletes: container {each}
      rerun-fix: Use `rm -f`, which accepts a container that is gone.
      overwrite-option: -f
    # -f names a file for other subcommands, so here it takes the first container as its value.
    - is: rm
      with: -f --force --ignore
      deletes: ""
      clears: container {each}, container {-f}
    - is: network create
      without: --ignore
      creates: network {last}
      rerun-fix: Create it only if `docker network inspect NAME` fails.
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

docker-compose:
  values: -f -p --file --project-name --env-file
  effect: change
  cases:
    - is: "*"
    - is: up|down|start|stop
      toggles: true
    - is: ps|logs|config|version
      effect: read
    - is: pull
      effect: fetch
      attempts: one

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

packer:
  effect: change
  cases:
    - is: "*"
    - is: version|validate|inspect
      effect: read
