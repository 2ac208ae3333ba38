./probe
if [ $? -ne 0 ]; then ./repair; fi
./start
echo started
