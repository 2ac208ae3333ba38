./build
useradd shared
