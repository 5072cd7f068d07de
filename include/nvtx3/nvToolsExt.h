// NVTX's annotations. They speak to an attached NVIDIA tool, and without one, as here, do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED,
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT,
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

// C wants every parameter named. Most calls come in a narrow and a wide form.
#define CURUN_NVTX_TEXT_CALLS(Form, Text)                                                                              \
    static inline void nvtxMark##Form(Text message) {}                                                                 \
    static inline nvtxRangeId_t nvtxRangeStart##Form(Text message) { return 0; }                                       \
    static inline int nvtxRangePush##Form(Text message) { return NVTX_NO_PUSH_POP_TRACKING; }
#define CURUN_NVTX_NAMING_CALLS(Form, Text)                                                                            \
    CURUN_NVTX_TEXT_CALLS(Form, Text)                                                                                  \
    static inline void nvtxNameCategory##Form(uint32_t category, Text name) {}                                         \
    static inline void nvtxNameOsThread##Form(uint32_t thread, Text name) {}                                           \
    static inline void nvtxNameCudaDevice##Form(int device, Text name) {}                                              \
    static inline void nvtxNameCudaStream##Form(struct CUstream_st *stream, Text name) {}                              \
    static inline void nvtxNameCudaEvent##Form(struct CUevent_st *event, Text name) {}                                 \
    static inline void nvtxNameCuDevice##Form(int device, Text name) {}                                                \
    static inline void nvtxNameCuContext##Form(struct CUctx_st *context, Text name) {}                                 \
    static inline void nvtxNameCuStream##Form(struct CUstream_st *stream, Text name) {}                                \
    static inline void nvtxDomainNameCategory##Form(nvtxDomainHandle_t domain, uint32_t category, Text name) {}        \
    static inline nvtxDomainHandle_t nvtxDomainCreate##Form(Text name) { return NULL; }                                \
    static inline nvtxStringHandle_t nvtxDomainRegisterString##Form(nvtxDomainHandle_t domain, Text text) {            \
        return NULL;                                                                                                   \
    }

struct CUstream_st;
struct CUevent_st;
struct CUctx_st;

CURUN_NVTX_NAMING_CALLS(A, const char *)
CURUN_NVTX_NAMING_CALLS(W, const wchar_t *)
CURUN_NVTX_TEXT_CALLS(Ex, const nvtxEventAttributes_t *)
#undef CURUN_NVTX_NAMING_CALLS
#undef CURUN_NVTX_TEXT_CALLS

static inline void nvtxInitialize(const void *reserved) {}
static inline void nvtxRangeEnd(nvtxRangeId_t range) {}
static inline int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
static inline void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {}
static inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    return 0;
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) {}
static inline int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return NVTX_NO_PUSH_POP_TRACKING; }

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
