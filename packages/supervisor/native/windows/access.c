#include "windows/access.h"

#include <aclapi.h>

/* An access list whose one entry gives this process's user every right. The caller frees it. */
static ACL *list_for_user(DWORD inheritance) {
  union {
    TOKEN_USER user;
    char bytes[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  } found;
  HANDLE token;
  DWORD size;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return NULL;
  bool is_known = GetTokenInformation(token, TokenUser, &found, sizeof found, &size);
  CloseHandle(token);
  size = sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE;
  ACL *list = is_known ? malloc(size) : NULL;
  if (list && InitializeAcl(list, size, ACL_REVISION) && AddAccessAllowedAceEx(list, ACL_REVISION, inheritance, FILE_ALL_ACCESS, found.user.User.Sid)) {
    return list;
  }
  free(list);
  return NULL;
}

SECURITY_ATTRIBUTES *access_for_user_only(void) {
  static SECURITY_DESCRIPTOR descriptor;
  static SECURITY_ATTRIBUTES attributes = {sizeof attributes, &descriptor, FALSE};
  static ACL *list;
  if (!list) list = list_for_user(0);
  bool made = list && InitializeSecurityDescriptor(&descriptor, SECURITY_DESCRIPTOR_REVISION) && SetSecurityDescriptorDacl(&descriptor, TRUE, list, FALSE);
  return made ? &attributes : NULL;
}

void access_restrict_folder(wchar_t *path) {
  ACL *list = list_for_user(OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE);
  if (list) SetNamedSecurityInfoW(path, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, NULL, NULL, list, NULL);
  free(list);
}
