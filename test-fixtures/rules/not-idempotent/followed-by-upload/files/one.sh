useradd one
