version: 1 # expect: unread-file "v1"
kind: pipeline
spec:
  stages: []
