appctl start --all
