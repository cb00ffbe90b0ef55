# The editor as a module for a worker. web/worker.js loads it, and src/viewer/web/entry.cpp has what it calls.
add_executable(orogen_page ${PROJECT_BINARY_DIR}/empty.cpp)
set_target_properties(orogen_page PROPERTIES OUTPUT_NAME editor)
target_link_libraries(orogen_page PRIVATE orogen_viewer)
target_link_options(orogen_page PRIVATE --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_orogen_start,_orogen_step -sEXPORTED_RUNTIME_METHODS=ccall,ENV,FS,GL -sFORCE_FILESYSTEM
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=4GB -Wno-pthreads-mem-growth
  -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB -sPTHREAD_POOL_SIZE=Module.threads -sPTHREAD_POOL_SIZE_STRICT=0)
