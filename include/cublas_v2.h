// cuBLAS: dense linear algebra on column-major matrices in device memory.
#pragma once

#define CUBLAS_V2_H_

#include <cublas_api.h>
