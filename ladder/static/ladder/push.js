// Says whether push can work in this browser, and subscribes it.

const pushPanel = document.getElementById("push");
const serverKey = Uint8Array.from(
  atob(pushPanel.dataset.serverKey.replaceAll("-", "+").replaceAll("_", "/")),
  (it) => it.charCodeAt(0),
);

function showPush(state) {
  for (const part of pushPanel.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
}

// One made for another key, as before a site was set up again, can never be sent to.
const isForThisSite = ({ options }) => String(new Uint8Array(options.applicationServerKey)) === String(serverKey);

async function pushState() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`.
  if (!window.PushManager && navigator.standalone === false) return "not-installed";
  if (!window.PushManager || !window.Notification || !navigator.serviceWorker) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  return "isOn" in pushPanel.dataset && subscription && isForThisSite(subscription) ? "on" : "off";
}

async function subscribe(form) {
  // First, because Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return showPush(await pushState());
  const { pushManager } = await navigator.serviceWorker.ready;
  // A fresh address, so that nothing still on its way to the last person here can arrive.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}

pushPanel.querySelector("[type=button]").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  await subscribe(target.form).catch(() => showPush("failed"));
  target.disabled = false;
});

pushState().then(showPush, () => showPush("unsupported"));
