// NVTX's C++ interface. With no tool to tell, its objects accept their descriptions and keep nothing.
#pragma once

#include <memory>
#include <nvtx3/nvToolsExt.h>
#include <string>

namespace nvtx3 {
namespace detail {
struct Annotation {
    template <class... Attributes> constexpr Annotation(const Attributes &...) noexcept {}
};
} // namespace detail

#define CURUN_ANNOTATION(name)                                                                                         \
    struct name : detail::Annotation {                                                                                 \
        using Annotation::Annotation;                                                                                  \
    }

struct domain {
    struct global {};
    template <class Domain = global> static const domain &get() {
        static const domain only{};
        return only;
    }
    operator nvtxDomainHandle_t() const { return nullptr; }
};

CURUN_ANNOTATION(rgb);
CURUN_ANNOTATION(argb);
CURUN_ANNOTATION(color);
CURUN_ANNOTATION(category);
CURUN_ANNOTATION(message);
CURUN_ANNOTATION(payload);
CURUN_ANNOTATION(event_attributes);
CURUN_ANNOTATION(range_handle);
#undef CURUN_ANNOTATION

template <class Domain = domain::global> struct registered_string_in : detail::Annotation {
    using Annotation::Annotation;
    template <class> static const registered_string_in &get() {
        static const registered_string_in only{};
        return only;
    }
};

template <class Domain = domain::global> struct scoped_range_in : detail::Annotation {
    using Annotation::Annotation;
    // A destructor of its own keeps a range from being reported as an unused variable.
    ~scoped_range_in() {}
};

template <class Domain = domain::global> using named_category_in = registered_string_in<Domain>;
template <class Domain = domain::global> using unique_range_in = scoped_range_in<Domain>;
using registered_string = registered_string_in<>;
using named_category = named_category_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Attributes> void mark_in(const Attributes &...) {}
template <class Domain = domain::global, class... Attributes> range_handle start_range_in(const Attributes &...) {
    return {};
}
template <class Domain = domain::global> void end_range_in(range_handle) {}
template <class... Attributes> void mark(const Attributes &...) {}
template <class... Attributes> range_handle start_range(const Attributes &...) { return {}; }
inline void end_range(range_handle) {}
} // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain) const ::nvtx3::scoped_range_in<Domain> __nvtx3_range{__func__};
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)
