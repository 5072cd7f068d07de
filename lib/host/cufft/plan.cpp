// Making plans.
#include "plan.h"
#include <stdint.h>
#include <stdlib.h>

namespace curun::fft {
// A handle is a position in this list, counted from one.
static Plan **plans;
static int planCount;

Plan *planOf(cufftHandle handle) { return handle >= 1 && handle <= planCount ? plans[handle - 1] : nullptr; }

static unsigned paddedLength(unsigned length) {
    unsigned rest = length;
    while (rest > 1 && radixFor(rest)) rest /= radixFor(rest);
    return rest == 1 ? length : 2u << (32 - __builtin_clz(length));
}

static Steps stepsOf(int rank, const int *extents, unsigned stride, unsigned distance) {
    Steps steps{{}, distance};
    for (int i = 1; i <= rank; i++) {
        steps.alongAxis[MostRank - i] = stride;
        stride *= extents[rank - i];
    }
    return steps;
}

static cufftResult describe(Plan &plan, const Description &given) {
    bool isDouble = given.type == CUFFT_Z2Z || given.type == CUFFT_D2Z || given.type == CUFFT_Z2D;
    if (!isDouble && given.type != CUFFT_C2C && given.type != CUFFT_R2C && given.type != CUFFT_C2R)
        return CUFFT_INVALID_TYPE;
    if (given.rank < 1 || given.rank > MostRank || !given.lengths || given.batch < 1) return CUFFT_INVALID_SIZE;
    // Counted in doubles, which can't wrap round.
    double size = given.batch, growth = 1, tables = 0;
    for (int i = 0; i < MostRank; i++) {
        int length = i < MostRank - given.rank ? 1 : given.lengths[i - MostRank + given.rank];
        if (length < 1) return CUFFT_INVALID_SIZE;
        if ((size *= length) > SIZE_MAX / sizeof(double2)) return CUFFT_ALLOC_FAILED;
        Axis &axis = plan.axes[i] = {unsigned(length), paddedLength(length), size_t(tables)};
        growth = fmax(growth, double(axis.padded) / length);
        tables += axis.tableSize();
    }
    double bufferSize = ceil(size * growth),
           bytes = (2 * bufferSize + tables) * (isDouble ? sizeof(double2) : sizeof(float2));
    if (bytes > SIZE_MAX) return CUFFT_ALLOC_FAILED;
    plan.bufferSize = bufferSize, plan.workBytes = bytes, plan.batch = given.batch;
    plan.hasSteps = given.inputExtents && given.outputExtents;
    if (plan.hasSteps) {
        plan.input = stepsOf(given.rank, given.inputExtents, given.inputStride, given.inputDistance);
        plan.output = stepsOf(given.rank, given.outputExtents, given.outputStride, given.outputDistance);
    }
    plan.type = given.type;
    plan.hasTables = false;
    return CUFFT_SUCCESS;
}

static cufftResult estimate(const Description &given, size_t *workBytes) {
    Plan plan;
    if (cufftResult result = describe(plan, given)) return result;
    return workBytes ? (*workBytes = plan.workBytes, CUFFT_SUCCESS) : CUFFT_INVALID_VALUE;
}

static cufftResult fillIn(cufftHandle handle, const Description &given, size_t *workBytes) {
    Plan *plan = planOf(handle);
    if (!plan) return CUFFT_INVALID_PLAN;
    if (cufftResult result = describe(*plan, given)) return result;
    if (workBytes) *workBytes = plan->workBytes;
    return plan->memory.reserve<char>(plan->workBytes) ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

static cufftResult make(cufftHandle *handle, const Description &given) {
    if (cufftResult result = cufftCreate(handle)) return result;
    cufftResult result = fillIn(*handle, given, nullptr);
    if (result) cufftDestroy(*handle);
    return result;
}
} // namespace curun::fft

using namespace curun::fft;

#define CURUN_UNPACK(...) __VA_ARGS__
#define CURUN_PLANNING(shape, description, ...)                                                                        \
    cufftResult cufftPlan##shape(cufftHandle *plan, __VA_ARGS__) { return make(plan, {CURUN_UNPACK description}); }    \
    cufftResult cufftMakePlan##shape(cufftHandle plan, __VA_ARGS__, size_t *bytes) {                                   \
        return fillIn(plan, {CURUN_UNPACK description}, bytes);                                                        \
    }                                                                                                                  \
    cufftResult cufftGetSize##shape(cufftHandle, __VA_ARGS__, size_t *bytes) {                                         \
        return estimate({CURUN_UNPACK description}, bytes);                                                            \
    }                                                                                                                  \
    cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *bytes) { return estimate({CURUN_UNPACK description}, bytes); }

CURUN_PLANNING(1d, (1, &nx, type, batch), int nx, cufftType type, int batch)
CURUN_PLANNING(2d, (2, (const int[]){nx, ny}, type), int nx, int ny, cufftType type)
CURUN_PLANNING(3d, (3, (const int[]){nx, ny, nz}, type), int nx, int ny, int nz, cufftType type)
CURUN_PLANNING(Many, (rank, n, type, batch, inembed, istride, idist, onembed, ostride, odist), int rank, int *n,
               int *inembed, int istride, int idist, int *onembed, int ostride, int odist, cufftType type, int batch)

cufftResult cufftCreate(cufftHandle *handle) {
    if (!handle) return CUFFT_INVALID_VALUE;
    int index = 0;
    while (index < planCount && plans[index]) index++;
    if (index == planCount) plans = (Plan **)realloc(plans, ++planCount * sizeof *plans);
    plans[index] = new Plan;
    *handle = index + 1;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle handle) {
    Plan *plan = planOf(handle);
    if (!plan) return CUFFT_INVALID_PLAN;
    plan->memory.release();
    delete plan;
    plans[handle - 1] = nullptr;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
    return planOf(handle) ? (planOf(handle)->stream = stream, CUFFT_SUCCESS) : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSize(cufftHandle handle, size_t *bytes) {
    return planOf(handle) ? (*bytes = planOf(handle)->workBytes, CUFFT_SUCCESS) : CUFFT_INVALID_PLAN;
}

// A plan keeps to its own memory, where its tables are.
cufftResult cufftSetAutoAllocation(cufftHandle handle, int) {
    return planOf(handle) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}
cufftResult cufftSetWorkArea(cufftHandle handle, void *) { return planOf(handle) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN; }

cufftResult cufftGetVersion(int *version) { return *version = CUFFT_VERSION, CUFFT_SUCCESS; }
