import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import type { Terms } from '../api/shapes.ts';
import { Download } from '../shared/download.tsx';

export function DocumentLink({ url, name, sha256 }: Terms['supportingDocuments'][number]): ReactNode {
  // Whatever host the address names, the token goes to this gateway alone.
  if (sha256 && url.endsWith(`/v1/documents/${sha256}`)) {
    return (
      <Download variant="light" size="compact-sm" maw="100%" fileName={name || sha256}
        read={() => api.GET('/v1/documents/{sha256}', { params: { path: { sha256 } }, parseAs: 'blob' })}>{name || 'Download'}</Download>
    );
  }
  if (!/^https?:\/\//i.test(url)) return name || url;
  return (
    <>
      <a href={url} target="_blank" rel="noreferrer">{name || url}</a>
      {name && <div className="quiet small">{url}</div>}
    </>
  );
}
