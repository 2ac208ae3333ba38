@echo off
rem Runs the failpath.jar beside this file. A batch file cannot tell a terminal, so there is no colour and no progress.
setlocal DisableDelayedExpansion

rem A bare "java" would be looked for in the working folder first, which is the repository being checked.
for %%j in (java.exe) do set "FAILPATH_JAVA=%%~$PATH:j"
if defined JAVA_HOME set "FAILPATH_JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%FAILPATH_JAVA%" (
  >&2 echo failpath: cannot find java.exe; install Java, version 17 or later, and check JAVA_HOME
  exit /b 2
)

"%FAILPATH_JAVA%" -XX:TieredStopAtLevel=1 -XX:CICompilerCount=1 -XX:+UseParallelGC -Xlog:disable -jar "%~dp0failpath.jar" %*
exit /b %ERRORLEVEL%
