/* Private means open only to this user, the system and the administrators, as a user's own profile is. */
#include "verbs.h"

#include <aclapi.h>
#include <sddl.h>
#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

/* The rights that show or change what a file holds. Passing through a folder is not among them. */
#define CONTENT_RIGHTS \
  (FILE_READ_DATA | FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | GENERIC_READ | GENERIC_WRITE | GENERIC_ALL)

/* NULL if it cannot be read. */
static PSID this_user(void) {
  static union {
    TOKEN_USER token;
    BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  } user;
  HANDLE token;
  DWORD bytes;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return NULL;
  return GetTokenInformation(token, TokenUser, &user, sizeof user, &bytes) ? user.token.User.Sid : NULL;
}

DWORD make_private_folder(const wchar_t *path) {
  PSID user = this_user();
  wchar_t *id, rules[512];
  if (!user || !ConvertSidToStringSidW(user, &id)) return GetLastError();
  /* P: it takes no rules from its parent. OICI: files and folders within it take these. FA: full access. */
  swprintf(rules, ARRAYSIZE(rules), L"D:P(A;OICI;FA;;;%ls)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", id);
  SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
  if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(rules, SDDL_REVISION_1, &security.lpSecurityDescriptor, NULL))
    return GetLastError();
  return CreateDirectoryW(path, &security) ? ERROR_SUCCESS : GetLastError();
}

static bool is_trusted(PSID who, PSID user) {
  return EqualSid(who, user) || IsWellKnownSid(who, WinLocalSystemSid) ||
         IsWellKnownSid(who, WinBuiltinAdministratorsSid) || IsWellKnownSid(who, WinCreatorOwnerSid) ||
         IsWellKnownSid(who, WinCreatorOwnerRightsSid);
}

/* A file without a list of rules, as on FAT, is open to everyone. */
static bool is_private(PACL rules, PSID user) {
  for (DWORD i = 0; rules && i < rules->AceCount; i++) {
    void *entry;
    if (!GetAce(rules, i, &entry)) return false;
    ACCESS_ALLOWED_ACE *rule = entry;
    bool opens = rule->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (rule->Mask & CONTENT_RIGHTS);
    if (opens && !is_trusted(&rule->SidStart, user)) return false;
  }
  return rules != NULL;
}

DWORD print_access(const wchar_t *path) {
  PSID user = this_user(), owner;
  PACL rules;
  PSECURITY_DESCRIPTOR security;
  if (!user) return GetLastError();
  SECURITY_INFORMATION wanted = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
  DWORD status = GetNamedSecurityInfoW(path, SE_FILE_OBJECT, wanted, &owner, NULL, &rules, NULL, &security);
  if (status != ERROR_SUCCESS) return status;
  printf("{\"ownedByUser\":%s,\"isPrivate\":%s}", owner && is_trusted(owner, user) ? "true" : "false",
         is_private(rules, user) ? "true" : "false");
  return ERROR_SUCCESS;
}
