// The command-line and path helpers that programs derived from the CUDA samples expect.
#pragma once

#include <fstream>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <strings.h>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define STRCPY(to, capacity, from) strcpy(to, from)
#define FOPEN(file, name, mode) (file = fopen(name, mode))
#define FOPEN_FAIL(file) (file == NULL)
#define SSCANF sscanf
#define SPRINTF sprintf

/** How many of the delimiter a word starts with; 0 if at most one character follows them. */
inline int stringRemoveDelimiter(char delimiter, const char *word) {
    int count = 0;
    while (word[count] == delimiter) count++;
    return count + 1 < (int)strlen(word) ? count : 0;
}

/** Points `extension` after the last dot, and returns its index; null and 0 if there is none. */
inline int getFileExtension(char *name, char **extension) {
    char *dot = strrchr(name, '.');
    *extension = dot ? dot + 1 : NULL;
    return dot ? (int)(dot + 1 - name) : 0;
}

namespace __curun_samples {
/** The value of the last `-name=value`, with any number of dashes; empty if it has none, null if it isn't there. */
inline const char *option(int argc, const char *const *argv, const char *name, bool wholeName = false) {
    // Programs ask for "size" and for "size=" alike.
    size_t length = strcspn(name, "=");
    const char *found = NULL;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i] + strspn(argv[i], "-");
        if (strncasecmp(word, name, length) != 0) continue;
        const char *rest = word + length;
        if (*rest == '=')
            found = rest + 1;
        else if (!*rest || (!wholeName && strchr("0123456789.-", *rest)))
            found = rest;
    }
    return found;
}
} // namespace __curun_samples

inline bool checkCmdLineFlag(int argc, const char **argv, const char *name) {
    return __curun_samples::option(argc, argv, name, true) != NULL;
}

template <class T> bool getCmdLineArgumentValue(int argc, const char **argv, const char *name, T *value) {
    const char *text = __curun_samples::option(argc, argv, name);
    if (text && *text) *value = (T)atoi(text);
    return text != NULL;
}

inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name) {
    int value = 0;
    getCmdLineArgumentValue(argc, argv, name, &value);
    return value;
}

inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name) {
    const char *text = __curun_samples::option(argc, argv, name);
    return text ? (float)atof(text) : 0;
}

inline bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **value) {
    *value = const_cast<char *>(__curun_samples::option(argc, argv, name));
    return *value != NULL;
}

/** Looks for a data file in and above the working folder. The caller frees the result, which is null if none is found.
 */
inline char *sdkFindFilePath(const char *name, const char *) {
    const char *const parents[] = {"./", "../", "../../", "../../../"};
    const char *const folders[] = {"", "data/", "common/data/", "Common/data/"};
    for (const char *parent : parents) {
        for (const char *folder : folders) {
            std::string path = name[0] == '/' ? std::string(name) : std::string(parent) + folder + name;
            FILE *file = fopen(path.c_str(), "rb");
            if (!file) continue;
            fclose(file);
            return strdup(path.c_str());
        }
    }
    return NULL;
}
