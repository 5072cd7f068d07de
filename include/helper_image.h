// The image files, data files and comparisons that programs derived from the CUDA samples expect.
#pragma once

#include <algorithm>
#include <assert.h>
#include <helper_string.h>
#include <iostream>
#include <math.h>
#include <stdint.h>
#include <type_traits>
#include <vector>

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

namespace __curun_samples {
inline bool fail(const char *path, const char *problem) {
    fprintf(stderr, "%s: %s\n", path ? path : "(no file)", problem);
    return false;
}

/** A floating-point sample runs from 0 to 1. */
template <class T> T fullScale() { return std::is_floating_point<T>::value ? 255 : 1; }

/** A binary PGM or PPM file. */
struct Image {
    unsigned width = 0, height = 0, channels = 0;
    std::vector<unsigned char> samples;

    bool load(const char *path) {
        std::ifstream file(path ? path : "", std::ios::binary);
        if (!file) return fail(path, "can't be opened");
        std::string magic;
        file >> magic;
        channels = magic == "P5" ? 1 : magic == "P6" ? 3 : 0;
        unsigned brightest = 0;
        for (unsigned *field : {&width, &height, &brightest}) {
            for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
            file >> *field;
        }
        if (!file || !channels || brightest > 255 || (double)width * height * channels > INT32_MAX)
            return fail(path, "is not a binary PGM or PPM image with a byte for each sample");
        samples.resize(width * height * channels);
        return file.ignore().read((char *)samples.data(), samples.size()) || fail(path, "ends too soon");
    }

    bool save(const char *path) const {
        std::ofstream file(path, std::ios::binary);
        file << (channels == 1 ? "P5\n" : "P6\n") << width << '\n' << height << "\n255\n";
        return file.write((const char *)samples.data(), samples.size()).flush() || fail(path, "can't be written");
    }
};

/** Gives each pixel `stride` elements, or as many as it has. Allocates unless `*data` is set. */
template <class T> bool loadImage(const char *path, T **data, unsigned *width, unsigned *height, unsigned stride) {
    Image image;
    if (!image.load(path)) return false;
    if (!stride) stride = image.channels;
    size_t pixels = (size_t)image.width * image.height;
    if (!*data) *data = (T *)malloc(pixels * stride * sizeof(T));
    for (size_t i = 0; i < pixels; i++)
        for (unsigned c = 0; c < stride; c++)
            (*data)[i * stride + c] = c < image.channels ? image.samples[i * image.channels + c] / fullScale<T>() : 0;
    *width = image.width;
    *height = image.height;
    return true;
}

template <class T>
bool saveImage(const char *path, const T *data, unsigned width, unsigned height, unsigned channels, unsigned stride) {
    Image image;
    image.width = width;
    image.height = height;
    image.channels = channels;
    for (size_t i = 0; i < (size_t)width * height; i++)
        for (unsigned c = 0; c < channels; c++) image.samples.push_back((int)(data[i * stride + c] * fullScale<T>()));
    return image.save(path);
}

/** `threshold` is the share of the elements that may be further off than `epsilon`. */
template <class T> bool mostlyAgree(const T *a, const T *b, size_t count, float epsilon, float threshold) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) wrong += !(fabsf((float)a[i] - (float)b[i]) <= epsilon);
    return threshold == 0 ? wrong == 0 : wrong < count * threshold;
}

inline bool imagesAgree(const char *path, const char *referencePath, float epsilon, float threshold) {
    Image a, b;
    return a.load(path) && b.load(referencePath) && a.width == b.width && a.samples.size() == b.samples.size() &&
           mostlyAgree(a.samples.data(), b.samples.data(), a.samples.size(), epsilon, threshold);
}
} // namespace __curun_samples

template <class T> bool sdkLoadPGM(const char *path, T **data, unsigned *width, unsigned *height) {
    return __curun_samples::loadImage(path, data, width, height, 0);
}

inline bool sdkLoadPPMub(const char *path, unsigned char **data, unsigned *width, unsigned *height) {
    return __curun_samples::loadImage(path, data, width, height, 0);
}

/** Always allocates, and gives each pixel a fourth sample of 0. */
template <class T> bool sdkLoadPPM4(const char *path, T **data, unsigned *width, unsigned *height) {
    unsigned char *bytes = NULL;
    if (!__curun_samples::loadImage(path, &bytes, width, height, 4)) return false;
    *data = (T *)bytes;
    return true;
}

inline bool sdkLoadPPM4ub(const char *path, unsigned char **data, unsigned *width, unsigned *height) {
    return sdkLoadPPM4(path, data, width, height);
}

template <class T> bool sdkSavePGM(const char *path, const T *data, unsigned width, unsigned height) {
    return __curun_samples::saveImage(path, data, width, height, 1, 1);
}

inline bool sdkSavePPM4ub(const char *path, const unsigned char *data, unsigned width, unsigned height) {
    return __curun_samples::saveImage(path, data, width, height, 3, 4);
}

/** Reads numbers written as text. Allocates unless `*data` is set, in which case `*count` must be right. */
template <class T> bool sdkReadFile(const char *path, T **data, unsigned *count, bool = false) {
    std::ifstream file(path ? path : "");
    if (!file) return __curun_samples::fail(path, "can't be opened");
    // sdkWriteFile starts with a comment.
    for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
    std::vector<T> values;
    for (double value; file >> value;) values.push_back((T)value);
    if (*data && *count != values.size()) return __curun_samples::fail(path, "doesn't fit the buffer that was given");
    if (!*data) *data = (T *)malloc(values.size() * sizeof(T));
    *count = values.size();
    std::copy(values.begin(), values.end(), *data);
    return true;
}

template <class T, class S>
bool sdkWriteFile(const char *path, const T *data, unsigned count, S epsilon, bool = false, bool append = false) {
    std::ofstream file(path, append ? std::ios::app : std::ios::out);
    file << "# " << epsilon << '\n';
    for (unsigned i = 0; i < count; i++) file << data[i] << ' ';
    return file << std::endl || __curun_samples::fail(path, "can't be written");
}

inline void sdkDumpBin(const void *data, unsigned bytes, const char *path) {
    printf("sdkDumpBin: <%s>\n", path);
    std::ofstream(path, std::ios::binary).write((const char *)data, bytes);
}

template <class T, class S>
bool compareData(const T *reference, const T *data, unsigned count, S epsilon, float threshold) {
    return __curun_samples::mostlyAgree(reference, data, count, (float)epsilon, threshold);
}

template <class T, class S>
bool compareDataAsFloatThreshold(const T *reference, const T *data, unsigned count, S epsilon, float threshold) {
    return compareData(reference, data, count, fmaxf((float)epsilon, 1e-3f), threshold);
}

/** Whether the error's L2 norm, relative to the reference's, is under `epsilon`. */
inline bool sdkCompareL2fe(const float *reference, const float *data, unsigned count, float epsilon) {
    double error = 0, norm = 0;
    for (unsigned i = 0; i < count; i++) {
        double difference = reference[i] - data[i];
        error += difference * difference;
        norm += (double)reference[i] * reference[i];
    }
    return norm >= 1e-7 && sqrt(error / norm) < epsilon;
}

inline bool sdkComparePPM(const char *path, const char *reference, float epsilon, float threshold, bool = false) {
    return __curun_samples::imagesAgree(path, reference, epsilon, threshold);
}

inline bool sdkComparePGM(const char *path, const char *reference, float epsilon, float threshold, bool = false) {
    return __curun_samples::imagesAgree(path, reference, epsilon, threshold);
}
