kind: pipeline
type: docker
steps: [{name: stages}]
