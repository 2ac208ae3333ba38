# expect: unread-file versions.tf:1 "`../common/versions.tf`, which leads to no file"
