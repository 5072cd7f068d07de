// What programs use and curun doesn't have, by its headers, its libraries and its functions.

export interface Unavailable {
  readonly title: string;
  readonly advice: string;
  readonly headers: RegExp;
  /** As `-l` names them. */
  readonly libraries?: RegExp;
  readonly functions?: RegExp;
}

const USE_NVCC = "build this program with NVIDIA's nvcc";
const WRITE_IMAGES =
  "write the picture to a file instead, with sdkSavePPM4ub from helper_image.h or a library in source form";

const UNAVAILABLE: readonly Unavailable[] = [
  {
    title: "cuDNN",
    advice: `write the layer as a kernel or with cuBLAS, or ${USE_NVCC}`,
    headers: /^cudnn/,
    libraries: /^cudnn/,
    functions: /^cudnn[A-Z]/,
  },
  {
    title: "cuSPARSE",
    advice: `write the sparse product as a kernel, or ${USE_NVCC}`,
    headers: /^cusparse/,
    libraries: /^cusparse/,
    functions: /^cusparse[A-Z]/,
  },
  { title: "cuSOLVER", advice: USE_NVCC, headers: /^cusolver/, libraries: /^cusolver/, functions: /^cusolver[A-Z]/ },
  {
    title: "cuBLASLt and cuBLASXt",
    advice: "call cublasSgemm or cublasGemmEx from cublas_v2.h instead",
    headers: /^cublas[LX]t/,
    functions: /^cublas[LX]t/,
  },
  {
    title: "this part of the CUDA driver API",
    advice: "use the runtime API instead: cudaMalloc, cudaMemcpy and <<<...>>>",
    headers: /^cudaTypedefs\.h$/,
    functions:
      /^(?:cu(?:Init|Ctx|Device|Driver|Module|Mem|Launch|Func|Stream|Event|Get|Link|Array|Tex)\w*|CU[a-z]\w+)$/,
  },
  {
    title: "NVRTC",
    advice: "put the kernel in the .cu file, and launch it with <<<...>>>",
    headers: /^(?:nvrtc|nvJitLink|nvPTXCompiler)/,
    libraries: /^(?:nvrtc|nvJitLink|nvptxcompiler)/,
    functions: /^nvrtc[A-Z]/,
  },
  {
    title: "NVIDIA's profiling and management libraries",
    advice: "time with cudaEventRecord, and query the device with cudaGetDeviceProperties",
    headers: /^(?:cupti|nvml|nvperf)/,
    libraries: /^(?:cupti|nvidia-ml)/,
    functions: /^(?:cupti|nvml)[A-Z]/,
  },
  {
    title: "this NVIDIA library",
    advice: USE_NVCC,
    headers: /^(?:npp|nvjpeg|NvInfer|NvOnnx|cufile|cutensor|optix|cutlass\/|cute\/|cufftXt)/,
    libraries: /^(?:npp|nvjpeg|nvinfer|nvonnx|cufile|cutensor)/,
    functions: /^(?:npp[is]?|nvjpeg|cuFile|cutensor|cufftXt)[A-Z]/,
  },
  {
    title: "MPI, NCCL or NVSHMEM",
    advice: "it runs one process with one device, so keep one rank's code and remove the communication",
    headers: /^(?:mpi|nccl|nvshmemx?)\.h$/,
    libraries: /^(?:mpi|nccl|nvshmem|oshmem)/,
    functions: /^(?:MPI_|nccl[A-Z]|nvshmem)/,
  },
  {
    title: "OpenGL or any window",
    advice: WRITE_IMAGES,
    headers:
      /^(?:(?:GL|GLUT|OpenGL|GLFW|glad|SDL\d?|SFML|X11|vulkan)\/|(?:cuda_\w+_interop|helper_gl|glut|SDL|raylib)\.h$)/i,
    libraries: /^(?:GL|GLU|GLEW|EGL|glut|glfw3?|SDL\d?|X11|raylib|sfml.*)$/,
    functions: /^(?:gl(?:ut|ew|fw|u)?[A-Z]|cudaGL|cudaGraphics|SDL_)/,
  },
  {
    title: "OpenCV",
    advice: "read and write images with helper_image.h (PGM and PPM), or a library in source form such as stb_image.h",
    headers: /^opencv/,
    libraries: /^opencv/,
  },
  {
    title: "PyTorch or Python",
    advice: "call the kernel from a `main` of your own",
    headers: /^(?:torch\/|ATen\/|c10\/|pybind11\/|Python\.h)/,
    libraries: /^(?:torch|c10|python)/,
  },
  {
    title: "the Windows API",
    advice: "use standard C++ instead: <chrono> for timers, std::this_thread::sleep_for for Sleep",
    headers: /^(?:windows|winsock2?|winbase|atl\w+|afx\w*|d3d\w+|process|direct|SDKDDKVer)\.h$/i,
  },
  {
    title: "x86 or Arm intrinsics",
    advice: "write the host's loop in plain C++",
    headers: /^(?:\w*intrin|arm_neon|cpuid)\.h$/,
  },
];

/** A sentence on why something is missing and what to do; nothing if it isn't a thing that we know of. */
export function explainUnavailable(kind: "headers" | "libraries" | "functions", name: string): string | undefined {
  const found = UNAVAILABLE.find((entry) => entry[kind]?.test(name.replaceAll("\\", "/")));
  return found && `curun doesn't have ${found.title}; ${found.advice}`;
}

/** The families of functions of which curun has only some. */
const PARTIAL: readonly (readonly [RegExp, string])[] = [
  [/^cuda[A-Z]/, "the CUDA runtime"],
  [/^cublas[A-Z]/, "cuBLAS"],
  [/^curand[A-Z_]/, "cuRAND"],
  [/^cufft[A-Z]/, "cuFFT"],
];

export const familyOf = (name: string): string | undefined => PARTIAL.find(([prefix]) => prefix.test(name))?.[1];

export const isToolkitHeader = (name: string): boolean =>
  /^(?:(?:thrust|cub|cuda|cooperative_groups|nvtx3|crt)\/|(?:cuda|helper|sm)_\w+\.h$)/.test(name);
