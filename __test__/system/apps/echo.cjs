const args = process.argv.slice(2);
console.error(JSON.stringify([args.slice(0, args.indexOf('--')), process.env.Mixed_Case]));
process.exitCode = 7;
