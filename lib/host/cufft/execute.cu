// Carrying out a plan.
#include "kernels.h"

namespace curun::fft {
template <class T> class Execution {
public:
    explicit Execution(Plan &plan)
        : plan(plan), current((T *)plan.memory.start), spare(current + plan.bufferSize),
          tables(spare + plan.bufferSize) {}

    bool run(void *input, Form inputForm, void *output, Form outputForm, bool isInverse) {
        if (!plan.hasTables)
            for (const Axis &axis : plan.axes) makeTables(axis);
        plan.hasTables = true;
        auto exchange = [&](void *array, Form form, const Steps &given, bool isInbound) {
            const Axis *axes = plan.axes;
            Steps steps = plan.hasSteps ? given : denseSteps(form, input == output);
            start(Exchange<T>{plan.size(),
                              {axes[0].length, axes[1].length, axes[2].length},
                              steps,
                              form,
                              isInbound,
                              isInverse,
                              array,
                              current});
        };
        exchange(input, inputForm, plan.input, true);
        unsigned stride = plan.size() / plan.batch;
        for (const Axis &axis : plan.axes) {
            stride /= axis.length;
            if (axis.isConvolved())
                convolve(axis, stride);
            else
                transform(axis, plan.size(), stride);
        }
        exchange(output, outputForm, plan.output, false);
        return hasSucceeded;
    }

private:
    Plan &plan;
    T *current, *spare, *const tables;
    bool hasSucceeded = true;

    template <class Job> void start(const Job &job) {
        hasSucceeded =
            hasSucceeded && launch(runStep<Job>, groupsOf(BlockSize, job.threads), BlockSize, plan.stream, job);
    }

    void swapBuffers() {
        T *filled = spare;
        spare = current;
        current = filled;
    }

    // In place, rows of reals are padded to the size of their spectra.
    Steps denseSteps(Form form, bool isInPlace) const {
        unsigned last = plan.axes[2].length, half = last / 2 + 1;
        unsigned row = form == Form::Half                ? half
                       : form == Form::Real && isInPlace ? 2 * half
                                                         : last,
                 plane = row * plan.axes[1].length;
        return {{plane, row, 1}, plane * plan.axes[0].length};
    }

    T *rootsOf(const Axis &axis) const { return tables + axis.tables; }
    T *filterOf(const Axis &axis) const { return rootsOf(axis) + axis.padded; }
    T *chirpOf(const Axis &axis) const { return filterOf(axis) + axis.padded; }

    void makeTables(const Axis &axis) {
        if (axis.length == 1) return;
        start(Table<T>{axis.padded, axis.padded, Series::Roots, rootsOf(axis)});
        if (!axis.isConvolved()) return;
        start(Table<T>{axis.length, axis.length, Series::Chirp, chirpOf(axis)});
        start(Table<T>{axis.padded, axis.length, Series::Filter, current});
        transform(axis, axis.padded, 1);
        cudaMemcpyAsync(filterOf(axis), current, axis.padded * sizeof(T), cudaMemcpyDeviceToDevice, plan.stream);
    }

    void transform(const Axis &axis, unsigned size, unsigned stride) {
        for (unsigned span = 1, radix; span < axis.padded; span *= radix, swapBuffers()) {
            radix = radixFor(axis.padded / span);
            Pass<T> pass{radix == 4 ? size / 4 : size, axis.padded, stride, span, radix, rootsOf(axis), current, spare};
            if (radix == 4)
                start(RadixFour<T>{pass});
            else
                start(AnyRadix<T>{pass});
        }
    }

    // Bluestein's method: between two multiplications by a chirp, the transform is a convolution with its conjugate.
    void convolve(const Axis &axis, unsigned stride) {
        unsigned n = axis.length, m = axis.padded, paddedSize = plan.size() / n * m;
        start(Modulation<T>{paddedSize, n, m, stride, false, false, 1, chirpOf(axis), current, spare});
        swapBuffers();
        transform(axis, paddedSize, stride);
        start(Modulation<T>{paddedSize, m, m, stride, false, true, Real<T>(1) / m, filterOf(axis), current, current});
        transform(axis, paddedSize, stride);
        start(Modulation<T>{plan.size(), m, n, stride, true, false, 1, chirpOf(axis), current, spare});
        swapBuffers();
    }
};

template <class T>
cufftResult execute(cufftHandle handle, cufftType type, void *input, Form inputForm, void *output, Form outputForm,
                    int direction) {
    Plan *plan = planOf(handle);
    if (!plan || !plan->memory.start) return CUFFT_INVALID_PLAN;
    if (plan->type != type || !input || !output || (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE))
        return CUFFT_INVALID_VALUE;
    return Execution<T>(*plan).run(input, inputForm, output, outputForm, direction == CUFFT_INVERSE)
               ? CUFFT_SUCCESS
               : CUFFT_EXEC_FAILED;
}
} // namespace curun::fft

using namespace curun::fft;

#define CURUN_TRANSFORMS(C, R, T)                                                                                      \
    cufftResult cufftExec##C##2##C(cufftHandle plan, T##2 * input, T##2 * output, int direction) {                     \
        return execute<T##2>(plan, CUFFT_##C##2##C, input, Form::Complex, output, Form::Complex, direction);           \
    }                                                                                                                  \
    cufftResult cufftExec##R##2##C(cufftHandle plan, T *input, T##2 * output) {                                        \
        return execute<T##2>(plan, CUFFT_##R##2##C, input, Form::Real, output, Form::Half, CUFFT_FORWARD);             \
    }                                                                                                                  \
    cufftResult cufftExec##C##2##R(cufftHandle plan, T##2 * input, T * output) {                                       \
        return execute<T##2>(plan, CUFFT_##C##2##R, input, Form::Half, output, Form::Real, CUFFT_INVERSE);             \
    }

CURUN_TRANSFORMS(C, R, float)
CURUN_TRANSFORMS(Z, D, double)
