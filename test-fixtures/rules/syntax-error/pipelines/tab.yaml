pipeline:
  identifier: tab
	stages: [] # expect: syntax-error "tab"
