import { CUDA_VERSION } from "./help.ts";

/** CMake's own probes look for machine code in a compiler's output, so this file gives it their answers. */
export const cmakeToolchain = (platform: string): string => `# Builds a project's C, C++ and CUDA with curun.
set(curun_home "\${CMAKE_CURRENT_LIST_DIR}")
set(curun_suffix "${platform === "win32" ? ".cmd" : ""}")

set(CMAKE_CUDA_COMPILER "\${curun_home}/bin/nvcc\${curun_suffix}")
set(CMAKE_CXX_COMPILER "\${curun_home}/host/g++\${curun_suffix}")
set(CMAKE_C_COMPILER "\${curun_home}/host/gcc\${curun_suffix}")
set(CMAKE_CUDA_HOST_LINK_LAUNCHER "\${CMAKE_CXX_COMPILER}")

foreach(language C CXX CUDA)
  set(CMAKE_\${language}_COMPILER_ID_RUN TRUE)
  set(CMAKE_\${language}_COMPILER_FORCED TRUE)
  set(CMAKE_\${language}_COMPILER_WORKS TRUE)
  set(CMAKE_\${language}_COMPILER_ID GNU)
  set(CMAKE_\${language}_COMPILER_VERSION 13.0.0)
  set(CMAKE_\${language}_STANDARD_COMPUTED_DEFAULT 17)
  set(CMAKE_\${language}_EXTENSIONS_COMPUTED_DEFAULT ON)
  set(CMAKE_\${language}_SIZEOF_DATA_PTR 4)
  set(OpenMP_\${language}_FLAGS -fopenmp)
  set(OpenMP_\${language}_LIB_NAMES gomp)
  string(TOLOWER \${language} prefix)
  set(CMAKE_\${language}_COMPILE_FEATURES)
  foreach(year 11 14 17 20)
    list(APPEND CMAKE_\${language}_COMPILE_FEATURES \${prefix}_std_\${year})
  endforeach()
endforeach()
set(CMAKE_HAVE_LIBC_PTHREAD TRUE CACHE INTERNAL "")
set(OpenMP_gomp_LIBRARY "\${curun_home}/lib64/libgomp.a")
list(APPEND CMAKE_LIBRARY_PATH "\${curun_home}/lib64")
set(CMAKE_C_COMPILE_FEATURES c_std_90 c_std_99 c_std_11 c_std_17)

set(CMAKE_CUDA_COMPILER_ID NVIDIA)
set(CMAKE_CUDA_SIMULATE_ID GNU)
set(CMAKE_CUDA_COMPILER_VERSION ${CUDA_VERSION})
set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION ${CUDA_VERSION})
foreach(root CUDAToolkit_ROOT CUDA_TOOLKIT_ROOT_DIR CMAKE_CUDA_COMPILER_TOOLKIT_ROOT CMAKE_CUDA_COMPILER_LIBRARY_ROOT)
  set(\${root} "\${curun_home}")
endforeach()
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "CUDA architectures")
set(CMAKE_CUDA_ARCHITECTURES_ALL 90)
set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR 90)
set(CMAKE_CUDA_ARCHITECTURES_NATIVE 90)

# It reads these lines as what "nvcc -v" printed.
set(CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT "#$ PATH=\${curun_home}/host
#$ INCLUDES=\\"-I\${curun_home}/include\\"
#$ LIBRARIES= \\"-L\${curun_home}/lib64\\"
#$ gcc -D__CUDA_ARCH__=900 -E \\"-I\${curun_home}/include\\" -arch compute_90
#$ \\"\${CMAKE_CXX_COMPILER}\\" -o a.out \\"-L\${curun_home}/lib64\\" -lcudart_static
")
`;
