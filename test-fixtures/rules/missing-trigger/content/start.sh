appctl start
