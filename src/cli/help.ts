export const HELP = `curun runs CUDA C++ with no GPU and no toolkit.

Usage: curun FILE.cu... [OPTIONS] [-- ARGUMENTS]

Options:
  --gpu          run the kernels on an NVIDIA GPU, through its driver
  --quiet        say nothing about failed calls, faults and crashes
  --emit STAGE   print the device code as llvm, ir or ptx, and run nothing
  --version      print curun's version
  --help         print this text

nvcc's -I, -D, -U, -std, -fmad and -w work as they do there. Flags that choose
an architecture or a level of optimisation are accepted, and change nothing.

The program's input, output and exit status are its own. If it can't be built
or started, the status is 2.
`;
