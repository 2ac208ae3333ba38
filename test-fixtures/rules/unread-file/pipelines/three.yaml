pipeline: # expect: unread-file "v1"
  stages:
    - steps:
        - run: make
