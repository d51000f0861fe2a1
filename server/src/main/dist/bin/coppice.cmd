@echo off
rem Starts Coppice. COPPICE_JAVA or JAVA_HOME chooses the Java, and COPPICE_JAVA_OPTS adds options.
setlocal
rem Never run a java.exe that lies in the workspace.
set NoDefaultCurrentDirectoryInExePath=1
set JAVA_TOOL_OPTIONS=
set JDK_JAVA_OPTIONS=
set _JAVA_OPTIONS=
set "java=java.exe"
if defined JAVA_HOME if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
if defined COPPICE_JAVA set "java=%COPPICE_JAVA%"
"%java%" -fullversion >nul 2>&1 || (
  echo coppice: Java 17 or newer is needed; install it, or point JAVA_HOME at it 1>&2
  exit /b 2
)
"%java%" "@%~dp0..\lib\server.options" %COPPICE_JAVA_OPTS% -cp "%~dp0..\lib\coppice-server.jar" dev.coppice.server.Main %*
exit /b %errorlevel%
