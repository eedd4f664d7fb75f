# How the library's own files are compiled, in its build and in a CinderBlock: with the same bits
# under any flags of the host's, and with fast kernels in the host's debug builds too.
include(CheckCXXCompilerFlag)

function(traer_set_flags target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)
  if(NOT TRAER_BUILD_WEB)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # For the project's own checks, which build it many times: batches take half as long.
  if(TRAER_TOGETHER)
    get_target_property(alone ${target} SOURCES)
    list(FILTER alone INCLUDE REGEX "kernels.cpp$")
    set_property(SOURCE ${alone} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
    # GCC takes a source in a batch for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj)
    # The headers' comments are UTF-8 too. This leaves the program's own character set alone.
    target_compile_options(${target} INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/wd4819>")
    return()
  endif()
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto
                                           $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # See TRAER_UNALIGNED_MOVES in simd/targets-inl.hpp.
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move TRAER_HAS_UNALIGNED_MOVES)
    if(TRAER_HAS_UNALIGNED_MOVES)
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
      target_compile_definitions(${target} PRIVATE TRAER_UNALIGNED_MOVES)
    endif()
  endif()
endfunction()
