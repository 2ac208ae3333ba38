kind: Job
spec:
  stages: [
