// Posts to the server, with the token from the printed address.

/** @import { Answer, Request } from "./api.js" */

/** @param {string} path @param {Request} request */
async function post(path, request) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  const response = await fetch(path, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("Mopsus does not answer. If it has ended, start `mopsus view` again.");
  });
  if (response.status === 401 || response.status === 403) {
    throw new Error("Mopsus refused this page. Open the whole address that `mopsus view` printed, with its token.");
  }
  if (!response.ok) throw new Error(`Mopsus answered with status ${response.status}. ${await response.text()}`);
  return response;
}

/** @param {Request} request @returns {Promise<Answer>} */
export async function ask(request) {
  return (await post("api", request)).json();
}

export async function interrupt() {
  await post("interrupt", {});
}
