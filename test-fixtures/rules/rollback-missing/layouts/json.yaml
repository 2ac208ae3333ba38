{"pipeline": {"identifier": "json", "stages": [{"stage": {"identifier": "deploy", "spec": {"execution": {"steps": [
  {"step": {"identifier": "undo", "type": "TerraformRollback"}}]}}}}]}} # expect: pipeline-invalid-step
