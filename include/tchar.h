// The text types of Windows, in their narrow form.
#pragma once

// clang-format off
#warning today's nvcc would refuse <tchar.h>, which only Windows has; use char and main
// clang-format on

typedef char TCHAR, _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _ftprintf fprintf
#define _stprintf sprintf
#define _tscanf scanf
#define _tfopen fopen
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy strcpy
#define _tcscat strcat
#define _ttoi atoi
#define _tstof atof
