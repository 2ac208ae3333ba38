pipeline:
  stages: {{ toYaml .Values.stages }
