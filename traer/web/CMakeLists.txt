# There is one thread, and with bulk memory LLVM 14 cannot link a thread's own variables.
target_compile_definitions(traer_gpu PRIVATE thread_local=static)

# The engine of the npm package: a module with no JavaScript of Emscripten's.
add_executable(traer_web bindings/bindings.cpp)
target_link_libraries(traer_web PRIVATE traer::traer)
target_compile_definitions(traer_web PRIVATE TRAER_WEB)
# The bindings are built smaller still. Doing so to the library saves 8%, and costs up to 40% of its speed.
target_compile_options(traer_web PRIVATE -Oz -fno-rtti -Wno-invalid-offsetof)
target_link_options(traer_web PRIVATE -Oz --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sTOTAL_STACK=1MB -sINITIAL_MEMORY=4MB)
set_target_properties(traer_web PROPERTIES SUFFIX .wasm)
