useradd shared
