userdel one
