// Keeps a student's work safe, on the start page and in the lab. The parts are in work/.
{
  const root = new URL(".", document.currentScript.src);
  import(new URL("work/main.js", root)).then((main) => main.start(root));
}
